#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "policy/cause.hpp"

// What a command inherits from us, apart from its argv, directory and environment.
namespace joyride::runner {

/// The user, groups, umask, limits and wiring of the streams, as part of a key.
std::string describe_context();

/// An inherited descriptor through which the command could get or give something unseen.
std::optional<policy::Cause> unprovable_descriptor();

bool streams_are_merged();

/// Whether input could still arrive on stdin.
bool stdin_is_live();

/// Also waits for a descriptor that another process has made non-blocking. False if the reader has left.
bool write_patiently(int descriptor, std::string_view bytes);

}  // namespace joyride::runner
