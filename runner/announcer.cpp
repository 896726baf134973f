#include "runner/announcer.hpp"

#include <sys/prctl.h>

#include <csignal>
#include <optional>

#include "runner/signals.hpp"
#include "workspace/descriptor.hpp"

namespace joyride::runner {
namespace {

/// A process that is not the announcer ignores this one.
constexpr int reuse_signal = SIGURG;

void announce(int age_in_seconds) {
  workspace::write_all(STDERR_FILENO, "joyride: reused a run that passed " + std::to_string(age_in_seconds) +
                                          " s ago on the same inputs; put JOYRIDE_RERUN=1 before it for a real run\n");
}

}  // namespace

void announce_for(const std::function<void()>& become_shell) {
  const HeldSignals held;
  const pid_t shell = ::fork();
  if (shell <= 0) {
    if (shell == 0) {
      ::prctl(PR_SET_PDEATHSIG, SIGKILL, 0, 0, 0);
    }
    held.restore();
    become_shell();
  }
  std::optional<GroupWitness> witness(std::in_place);
  const int status = await_child(shell, [&](const siginfo_t& signal) {
    if (signal.si_signo == reuse_signal && signal.si_code == SI_QUEUE) {
      announce(signal.si_int);
      return false;
    }
    // An announcement that cannot be written raises a signal.
    if (signal.si_pid == ::getpid()) {
      return false;
    }
    const bool was_for_group = witness->has_also_got(signal.si_signo);
    if (was_for_group && ::getpgrp() == ::getpid()) {
      signal_own_group_of(shell, signal.si_signo);
    }
    return !was_for_group;
  });
  witness.reset();
  end_like(status);
}

void tell_announcer(pid_t announcer, std::chrono::nanoseconds age) {
  const auto seconds = std::chrono::duration_cast<std::chrono::seconds>(age).count();
  ::sigqueue(announcer, reuse_signal, {.sival_int = static_cast<int>(seconds)});
}

}  // namespace joyride::runner
