#include "runner/launch.hpp"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/wait.h>

#include <csignal>
#include <cstdio>
#include <cstdlib>

#include "policy/paths.hpp"
#include "policy/words.hpp"
#include "workspace/null_terminated.hpp"

namespace joyride::runner {
namespace {

bool is_program(const std::string& path) {
  struct stat status {};
  return ::stat(path.c_str(), &status) == 0 && S_ISREG(status.st_mode) &&
         ::faccessat(AT_FDCWD, path.c_str(), X_OK, AT_EACCESS) == 0;
}

}  // namespace

std::optional<std::string> find_program(const std::string& name) {
  if (policy::contains(name, "/")) {
    return is_program(name) ? std::optional(name) : std::nullopt;
  }
  const auto folders = variable("PATH");
  if (!folders || variable(("BASH_FUNC_" + name + "%%").c_str())) {
    return std::nullopt;
  }
  for (const auto folder : policy::split(*folders, ':')) {
    // Bash expands a tilde in PATH.
    if (folder.starts_with('~')) {
      return std::nullopt;
    }
    if (auto path = policy::join_path(folder.empty() ? "." : folder, name); is_program(path)) {
      return path;
    }
  }
  return std::nullopt;
}

void become_command(const Invocation& invocation, const std::optional<std::string>& program) {
  auto words = invocation.words;
  if (program) {
    ::setenv("_", program->c_str(), 1);
    ::execv(program->c_str(), workspace::null_terminated(words).data());
  }
  constexpr int most_lines = 100'000;
  const auto script = std::string(std::clamp(invocation.line_number, 1, most_lines) - 1, '\n') + "\"$@\"";
  words.insert(words.begin(),
               {"-c", script, invocation.script_name.empty() ? invocation.shell : invocation.script_name});
  become_shell(invocation.shell, std::move(words));
}

void become_shell(const std::string& shell, std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), shell);
  ::execvp(shell.c_str(), workspace::null_terminated(arguments).data());
  // The line may have changed PATH.
  ::execv(policy::join_path("/bin", shell).c_str(), workspace::null_terminated(arguments).data());
  std::perror(("joyride-sh: " + shell).c_str());
  ::_exit(127);
}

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
