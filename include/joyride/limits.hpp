#pragma once

#include <cstddef>

// Far above real use. Past one of these, a request is refused at once.
namespace joyride::limits {

/// Linux passes no longer argument to a program.
inline constexpr std::size_t command_bytes = 128 * 1024 - 1;
inline constexpr std::size_t name_bytes = 4096;
/// For all of a grep's patterns together.
inline constexpr std::size_t pattern_bytes = 64 * 1024UL;
/// For a glob, a fuzzy query, or all of a grep's globs together.
inline constexpr std::size_t glob_bytes = 4096;
inline constexpr std::size_t tasks = 10'000;
/// A lookup past this is a miss and a store is rejected, so the work goes on.
inline constexpr std::size_t requests_in_flight = 4096;
inline constexpr std::size_t running_commands = 1024;
/// For one JSON request, or one line of a replay script.
inline constexpr std::size_t request_bytes = 16 * 1024UL * 1024;
inline constexpr int json_depth = 32;
/// For a JSON client. Past this, its oldest unused ticket is dropped.
inline constexpr std::size_t open_tickets = 1024;

}  // namespace joyride::limits
