#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

namespace joyride::runner {

/// What joyride-sh was asked to do.
struct Invocation {
  /// By default from JOYRIDE_SOCKET, JOYRIDE_TASK and JOYRIDE_SHELL.
  std::string socket;
  std::string task;
  std::string shell;
  /// Names the shell line that the command is part of.
  std::string line;
  bool repeated = false;
  /// The process that announces reused checks, if one does.
  int announcer = 0;
  /// The shell's `$0` and `$LINENO` at the command, for its error messages.
  std::string script_name;
  int line_number = 1;
  /// After `--run`, the command. Otherwise the arguments for the shell.
  std::vector<std::string> words;
  bool runs_one_command = false;
};

/// Throws Error for an option that lacks its value.
Invocation parse_invocation(std::span<char*> arguments);

/// The value of a variable, or nothing if it is unset or empty.
std::optional<std::string> variable(const char* name);

}  // namespace joyride::runner
