#include "runner/host_forms.hpp"

#include <cstdlib>
#include <filesystem>

#include "policy/paths.hpp"
#include "policy/words.hpp"
#include "runner/launch.hpp"

namespace joyride::runner {
namespace {

bool holds_stand_in(std::string_view folder) {
  const auto bash = policy::join_path(folder, "bash");
  std::error_code missing;
  return std::filesystem::equivalent(bash, "/proc/self/exe", missing) ||
         std::filesystem::read_symlink(bash, missing).filename() == "joyride-sh";
}

/// We are a link named `bash` at the front of PATH. The line must find the real one, and so must we.
void step_aside(Invocation& invocation) {
  const auto whole_path = variable("PATH").value_or("");
  std::string path;
  for (const auto folder : policy::split(whole_path, ':')) {
    if (!holds_stand_in(folder)) {
      path.append(folder).append(":");
    }
  }
  ::setenv("PATH", path.substr(0, path.size() - 1).c_str(), 1);
  invocation.shell = "bash";
  if (invocation.words.empty() || invocation.words[0] != "-c") {
    // A script may be the one that starts the host, which has yet to find us.
    invocation.shell = find_program("bash").value_or("/bin/bash");
    ::setenv("PATH", whole_path.c_str(), 1);
  }
}

}  // namespace

void adapt_to_host(Invocation& invocation, std::string_view called_as) {
  for (const auto* name : {"CLAUDE_CODE_SESSION_ID", "CODEX_THREAD_ID"}) {
    invocation.task = invocation.task.empty() ? variable(name).value_or("") : invocation.task;
  }
  auto& words = invocation.words;
  if (policy::file_name(called_as) == "bash") {
    step_aside(invocation);
  } else if (!invocation.runs_one_command && words.size() == 1 && !words[0].starts_with('-')) {
    // Claude Code gives the line alone. It begins by loading a snapshot of the user's shell, which names that shell.
    if (policy::contains(std::string_view(words[0]).substr(0, words[0].find("&&")), "/snapshot-zsh-")) {
      invocation.shell = "zsh";
    }
    words.insert(words.begin(), "-c");
  }
}

}  // namespace joyride::runner
