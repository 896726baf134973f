#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "joyride/command.hpp"
#include "policy/cause.hpp"
#include "policy/inputs.hpp"

namespace joyride::policy {

struct CommandClass {
  Tier tier;
  /// The reason that a hit would carry, or the one that rules a hit out.
  Cause cause;
  /// What logs may show of the command. Unknown programs take passwords in ways that no pattern foresees.
  std::string label;
  Dependencies dependencies{};
  /// What logs show in its place, if the label holds the pattern of a search. People search for passwords.
  std::optional<std::string> discreet_label{};
};

using HostRunners = std::span<const std::vector<std::string>>;

CommandClass classify(std::span<const std::string> argv, HostRunners host_runners);

/// Only a line that is one command of plain words can be reused as a whole.
CommandClass classify_line(std::string_view line, HostRunners host_runners);

}  // namespace joyride::policy
