#include "runner/signals.hpp"

#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <initializer_list>
#include <thread>
#include <utility>

#include "runner/tracee.hpp"

namespace joyride::runner {
namespace {

sigset_t awaited_signals() {
  auto signals = signals_to_pass_on();
  ::sigaddset(&signals, SIGCHLD);
  return signals;
}

pid_t start_witness() {
  const pid_t parent = ::getpid();
  const pid_t child = ::fork();
  if (child == 0) {
    ::prctl(PR_SET_PDEATHSIG, SIGKILL, 0, 0, 0);
    ::close_range(0, ~0U, 0);
    while (::getppid() == parent) {
      ::pause();
    }
    ::_exit(0);
  }
  return child;
}

void end_witness(pid_t child) {
  if (child > 0) {
    ::kill(child, SIGKILL);
    ::waitpid(child, nullptr, 0);
  }
}

}  // namespace

sigset_t signals_to_pass_on() {
  sigset_t signals;
  ::sigfillset(&signals);
  for (const int own : {SIGTSTP, SIGTTIN, SIGTTOU, SIGCHLD}) {
    ::sigdelset(&signals, own);
  }
  return signals;
}

HeldSignals::HeldSignals() : on_child_(std::signal(SIGCHLD, SIG_DFL)) {
  const auto signals = awaited_signals();
  ::sigprocmask(SIG_BLOCK, &signals, &inherited_);
}

void HeldSignals::restore() const {
  std::signal(SIGCHLD, on_child_);
  ::sigprocmask(SIG_SETMASK, &inherited_, nullptr);
}

int await_child(pid_t child, const std::function<bool(const siginfo_t&)>& passes_on) {
  const auto awaited = awaited_signals();
  int status = 0;
  bool ended = false;
  constexpr timespec at_once{};
  // A signal can still be waiting when the child has ended.
  for (siginfo_t signal{}; ::sigtimedwait(&awaited, &signal, ended ? &at_once : nullptr) > 0 || !ended; signal = {}) {
    if (signal.si_signo == SIGCHLD) {
      ended = ended || ::waitpid(child, &status, WNOHANG) == child;
    } else if (signal.si_signo != 0 && passes_on(signal) && !ended) {
      ::kill(child, signal.si_signo);
    }
  }
  return status;
}

GroupWitness::GroupWitness() : child_(start_witness()) {}

GroupWitness::~GroupWitness() {
  end_witness(child_);
}

bool GroupWitness::has_also_got(int signal) {
  // Some hosts signal each process of the tree in turn.
  std::this_thread::sleep_for(std::chrono::milliseconds(10));
  const bool is_pending = Tracee{child_}.has_signal_in("ShdPnd", signal);
  if (is_pending) {
    end_witness(std::exchange(child_, start_witness()));
  }
  return is_pending;
}

void signal_own_group_of(pid_t child, int signal) {
  if (::getpgid(child) == child) {
    ::kill(-child, signal);
  }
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
