#pragma once

#include <sys/types.h>

#include <chrono>
#include <functional>

// A reused check is announced on the stderr of the whole line, which the command's own may not be. Handing that stream
// down would let a daemon keep it open, so `joyride-sh -c` stays as the shell's parent and is told by a signal.
namespace joyride::runner {

/// Runs `become_shell` in a child, announces each reuse, and ends as the child does.
[[noreturn]] void announce_for(const std::function<void()>& become_shell);

void tell_announcer(pid_t announcer, std::chrono::nanoseconds age);

}  // namespace joyride::runner
