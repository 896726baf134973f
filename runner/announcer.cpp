#include "runner/announcer.hpp"

#include <sys/prctl.h>
#include <sys/wait.h>

#include <csignal>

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

/// Gives the shell's wait status.
int announce_until_end(pid_t shell, const sigset_t& awaited) {
  GroupWitness witness;
  int status = 0;
  bool ended = false;
  constexpr timespec at_once{};
  // An announcement can still be waiting when the shell has ended.
  for (siginfo_t signal{}; ::sigtimedwait(&awaited, &signal, ended ? &at_once : nullptr) > 0 || !ended; signal = {}) {
    if (signal.si_signo == reuse_signal && signal.si_code == SI_QUEUE) {
      announce(signal.si_int);
    } else if (signal.si_signo == SIGCHLD) {
      ended = ended || ::waitpid(shell, &status, WNOHANG) == shell;
    } else if (signal.si_signo != 0 && !ended && !witness.has_also_got(signal.si_signo)) {
      ::kill(shell, signal.si_signo);
    }
  }
  return status;
}

}  // namespace

void announce_for(const std::function<void()>& become_shell) {
  auto awaited = signals_to_pass_on();
  ::sigaddset(&awaited, SIGCHLD);
  const HeldSignals held(awaited);
  const pid_t shell = ::fork();
  if (shell <= 0) {
    if (shell == 0) {
      ::prctl(PR_SET_PDEATHSIG, SIGKILL, 0, 0, 0);
    }
    held.restore();
    become_shell();
  }
  end_like(announce_until_end(shell, awaited));
}

void tell_announcer(pid_t announcer, std::chrono::nanoseconds age) {
  const auto seconds = std::chrono::duration_cast<std::chrono::seconds>(age).count();
  ::sigqueue(announcer, reuse_signal, {.sival_int = static_cast<int>(seconds)});
}

}  // namespace joyride::runner
