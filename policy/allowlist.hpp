#pragma once

#include <array>
#include <span>
#include <string_view>

#include "policy/inputs.hpp"

namespace joyride::policy {

enum class Operands : std::uint8_t {
  none,
  paths,      ///< anything: each is recorded as an input
  revisions,  ///< git's revisions, and paths that stay below the working directory
};

/// One form of a command that only reads. Flags are listed with spaces between them: `-n=` needs a value, attached or
/// as the next word, `-u?` may have one attached, and `-#` stands for a number such as `-5`.
struct ReadOnlyForm {
  std::string_view words;
  std::array<std::string_view, 3> flags;
  Operands operands;
  Inputs inputs;
  /// If not empty, the command is read-only only with one of these flags.
  std::string_view needs_one_of{};
};

/// The first form that fits a command decides, so narrower ones come first.
std::span<const ReadOnlyForm> read_only_forms();

}  // namespace joyride::policy
