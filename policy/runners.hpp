#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "policy/cause.hpp"

// Which commands are checks: tests, linters, type checkers and version probes. They are reused on traced proofs.
namespace joyride::policy {

/// Nothing if `argv` is no known runner, Reason::hit_verification if it is a reusable check, and otherwise the reason
/// and the flag that rule it out. `host_runners` are argv prefixes from the host's configuration.
std::optional<Cause> classify_runner(std::span<const std::string> argv,
                                     std::span<const std::vector<std::string>> host_runners);

/// The flag, if any, by which a program that a check starts makes the whole run more than a check.
std::optional<Cause> refused_flag(std::span<const std::string> argv);

/// The folder in which this process will `stat` every file once, only to learn its type, as unittest's discovery does.
std::optional<std::string> folder_scanned_by(std::span<const std::string> argv);

/// Whether the process is pytest, with all its flags among these words.
bool shows_flags_of_pytest(std::span<const std::string> argv);

/// The tool that the process is, if need be as a script or module of an interpreter.
std::string_view tool_run_by(std::span<const std::string> argv);

/// Whether the process begins with a `stat` of every file, to find its sources or tests among them.
bool sweeps_for_sources(std::span<const std::string> argv);

}  // namespace joyride::policy
