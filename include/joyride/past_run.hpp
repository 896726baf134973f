#pragma once

#include <string>

#include "joyride/config.hpp"
#include "joyride/task.hpp"

namespace joyride {

enum class Excerpt : std::uint8_t { head, tail, matches };

/// Asks for a part of the output of a task's last failed check.
struct OutputQuery {
  TaskId task;
  /// A line with the check in it, as it was given to `execute`. If empty, any check will do.
  std::string command{};
  Excerpt excerpt = Excerpt::tail;
  std::size_t lines = 50;
  /// For Excerpt::matches: a regular expression in RE2's syntax.
  std::string pattern{};
};

enum class InputState : std::uint8_t { unchanged, changed, unknown };

/// Never an answer to whether the check fails now.
struct PastRun {
  std::string program;
  int exit_code = 0;
  Duration age{};
  InputState inputs = InputState::unknown;
  /// The first inputs that have changed.
  std::string changed{};
  /// The chosen lines of stdout and then stderr.
  std::string text{};
  std::size_t total_lines = 0;
  /// Whether `lines` left out any that would have been chosen.
  bool truncated = false;
  /// Whether the run wrote more than an entry can hold. Its end is then missing.
  bool output_cut = false;
};

}  // namespace joyride
