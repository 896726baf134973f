#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "policy/shell_line.hpp"

namespace joyride::policy {

struct SimpleCommand {
  std::string_view source;        ///< with its assignments and redirections
  std::vector<ShellToken> words;  ///< without them; never empty
  bool in_loop = false;
  bool reads_pipe = false;
  bool is_timed = false;

  std::vector<std::string> texts() const;
};

/// The simple commands of a line, outside substitutions. Nothing if the line is malformed, defines a function, starts
/// a background job or has a `case`.
std::optional<std::vector<SimpleCommand>> simple_commands(std::string_view line);

}  // namespace joyride::policy
