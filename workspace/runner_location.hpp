#pragma once

#include <optional>
#include <string>

namespace joyride::workspace {

/// The joyride-sh that came with the program, library or addon that holds this code. PATH is not searched, because
/// one from another build may speak another protocol.
const std::optional<std::string>& runner_location();

}  // namespace joyride::workspace
