#pragma once

#include <string>
#include <vector>

namespace joyride::hosts {

/// Runs a program in the foreground, on our terminal, and passes on the signals that are sent to us. Returns its wait
/// status.
int run_agent(std::vector<std::string> words);

/// Exits as a process with this wait status did.
[[noreturn]] void exit_like(int wait_status);

}  // namespace joyride::hosts
