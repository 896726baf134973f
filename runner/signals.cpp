#include "runner/signals.hpp"

#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <initializer_list>

namespace joyride::runner {

sigset_t signals_to_pass_on() {
  sigset_t signals;
  ::sigfillset(&signals);
  for (const int own : {SIGTSTP, SIGTTIN, SIGTTOU, SIGCHLD}) {
    ::sigdelset(&signals, own);
  }
  return signals;
}

HeldSignals::HeldSignals(const sigset_t& signals) : on_child_(std::signal(SIGCHLD, SIG_DFL)) {
  ::sigprocmask(SIG_BLOCK, &signals, &inherited_);
}

void HeldSignals::restore() const {
  std::signal(SIGCHLD, on_child_);
  ::sigprocmask(SIG_SETMASK, &inherited_, nullptr);
}

void end_like(int wait_status) {
  if (WIFSIGNALED(wait_status)) {
    const int signal = WTERMSIG(wait_status);
    // The child has dumped its core, and ours would replace it.
    ::prctl(PR_SET_DUMPABLE, 0, 0, 0, 0);
    sigset_t only;
    ::sigemptyset(&only);
    ::sigaddset(&only, signal);
    std::signal(signal, SIG_DFL);
    ::sigprocmask(SIG_UNBLOCK, &only, nullptr);
    ::raise(signal);
  }
  ::_exit(WIFSIGNALED(wait_status) ? 128 + WTERMSIG(wait_status) : WEXITSTATUS(wait_status));
}

}  // namespace joyride::runner
