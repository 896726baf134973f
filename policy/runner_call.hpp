#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "policy/classifier.hpp"

namespace joyride::policy {

/// How the commands of one line reach the engine.
struct RunnerCall {
  std::string program;
  std::string socket;
  std::string task;
  std::string line;
  std::string shell;
  /// The process to tell of a reused check, if any.
  int announcer = 0;
};

/// Puts joyride-sh before the checks and read-only commands of a line. `is_set` tells of the shell's variables.
/// `on_check` is called for each check in the line.
std::string insert_runner(
    std::string_view line, const RunnerCall& call, HostRunners host_runners,
    const std::function<bool(const char* name)>& is_set, const std::function<void()>& on_check = [] {});

}  // namespace joyride::policy
