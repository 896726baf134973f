#pragma once

#include "joyride/command.hpp"
#include "workspace/supervisor.hpp"

namespace joyride::workspace {

struct Exit {
  int code;
  Ending ending;
};

/// Runs a program with an empty stdin, until it has ended and its output is closed. On a timeout or a stop, every
/// descendant gets SIGTERM, and SIGKILL a moment later. Throws Error if the program cannot be started.
Exit run_process(Program program, const ExecuteOptions& options);

/// The same, for a program of our own choosing whose output is small.
CommandOutput collect_output(Program program, std::stop_token stop);

}  // namespace joyride::workspace
