#pragma once

#include "runner/invocation.hpp"

namespace joyride::runner {

/// `--run`: asks the engine, and replays the command or runs it. With no answer from the engine, it simply runs.
[[noreturn]] void run_one_command(const Invocation& invocation);

}  // namespace joyride::runner
