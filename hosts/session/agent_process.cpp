#include "hosts/session/agent_process.hpp"

#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstdio>
#include <system_error>

namespace joyride::hosts {
namespace {

/// Terminals and editors leak descriptors, and a command that inherits one is never reused. A user's own redirections
/// are below 10, and a process substitution shows among the words.
void close_leaked_descriptors(const std::vector<std::string>& words) {
  constexpr unsigned first_leaked = 10;
  if (std::ranges::none_of(words, [](const auto& word) { return word.find("/fd/") != std::string::npos; })) {
    ::close_range(first_leaked, ~0U, 0);
  }
}

[[noreturn]] void become_agent(std::vector<std::string>& words, const sigset_t& mask) {
  close_leaked_descriptors(words);
  // SIGKILL is the one signal that we cannot pass on.
  ::prctl(PR_SET_PDEATHSIG, SIGKILL);
  ::sigprocmask(SIG_SETMASK, &mask, nullptr);
  std::vector<char*> argv(words.size() + 1);
  std::ranges::transform(words, argv.begin(), [](std::string& word) { return word.data(); });
  ::execvp(argv[0], argv.data());
  const int error = errno;
  std::perror(("joyride: " + words[0]).c_str());
  ::_exit(error == ENOENT ? 127 : 126);
}

/// The terminal signals the whole group, so the agent has had those already. A hang-up goes to the leader alone.
bool was_sent_to_us_alone(const siginfo_t& signal, pid_t agent) {
  if (signal.si_code == SI_KERNEL) {
    return signal.si_signo == SIGHUP && ::getsid(0) == ::getpid();
  }
  return signal.si_pid != agent;
}

}  // namespace

int run_agent(std::vector<std::string> words) {
  sigset_t all;
  sigset_t previous;
  ::sigfillset(&all);
  ::sigprocmask(SIG_BLOCK, &all, &previous);
  std::signal(SIGCHLD, SIG_DFL);
  const pid_t agent = ::fork();
  if (agent < 0) {
    throw std::system_error(errno, std::generic_category(), "cannot start " + words[0]);
  }
  if (agent == 0) {
    become_agent(words, previous);
  }
  while (true) {
    siginfo_t signal{};
    if (::sigwaitinfo(&all, &signal) > 0 && signal.si_signo != SIGCHLD && was_sent_to_us_alone(signal, agent)) {
      ::kill(agent, signal.si_signo);
    }
    if (int status = 0; ::waitpid(agent, &status, WNOHANG | WUNTRACED) == agent) {
      if (!WIFSTOPPED(status)) {
        return status;
      }
      // The shell that started us watches us, not the agent.
      ::raise(SIGSTOP);
    }
  }
}

void exit_like(int wait_status) {
  if (WIFSIGNALED(wait_status)) {
    // A core dump of ours would replace the agent's.
    ::prctl(PR_SET_DUMPABLE, 0);
    sigset_t others;
    ::sigfillset(&others);
    ::sigdelset(&others, WTERMSIG(wait_status));
    std::signal(WTERMSIG(wait_status), SIG_DFL);
    ::raise(WTERMSIG(wait_status));
    ::sigprocmask(SIG_SETMASK, &others, nullptr);
  }
  ::_exit(WEXITSTATUS(wait_status));
}

}  // namespace joyride::hosts
