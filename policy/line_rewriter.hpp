#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>

namespace joyride::policy {

struct RewritePlan {
  /// joyride-sh and its options, quoted for the shell.
  std::string runner;
  /// Whether to put it before a command. Words that the shell has yet to expand are given as typed.
  std::function<bool(std::span<const std::string> argv)> wants;
  /// Whether the shell may start with functions or aliases, as it does after a start-up file.
  bool may_have_functions = false;
  bool is_for_bash = true;
};

/// Puts the runner before each wanted command of the line. The shell still does all else, so a line in which the
/// insertion could show or change anything comes back untouched.
std::string rewrite_line(std::string_view line, const RewritePlan& plan);

}  // namespace joyride::policy
