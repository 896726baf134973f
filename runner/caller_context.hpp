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

/// Whether the stream is a regular file or /dev/null, where a write is never refused for lack of a reader.
bool is_file(int stream);

/// Whether input could still arrive on stdin.
bool stdin_is_live();

/// After a failed write, says why, unless the reader has only left. True if it did.
bool complain_of_write_error();

}  // namespace joyride::runner
