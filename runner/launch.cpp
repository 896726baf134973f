#include "runner/launch.hpp"

#include <unistd.h>

#include <cstdio>
#include <cstdlib>

#include "policy/paths.hpp"
#include "policy/words.hpp"
#include "workspace/null_terminated.hpp"
#include "workspace/path_status.hpp"

namespace joyride::runner {

std::optional<std::string> find_program(const std::string& name) {
  if (policy::contains(name, "/")) {
    return workspace::is_program(name) ? std::optional(name) : std::nullopt;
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
    if (auto path = policy::join_path(folder.empty() ? "." : folder, name); workspace::is_program(path)) {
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

}  // namespace joyride::runner
