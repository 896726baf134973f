#include <unistd.h>

#include <chrono>
#include <cstdio>
#include <utility>

#include "joyride/error.hpp"
#include "policy/paths.hpp"
#include "policy/runner_call.hpp"
#include "policy/shell_line.hpp"
#include "policy/words.hpp"
#include "runner/announcer.hpp"
#include "runner/host_forms.hpp"
#include "runner/launch.hpp"
#include "runner/one_command.hpp"
#include "runner/tracee.hpp"

namespace {

using namespace joyride;

constexpr const char* usage = R"(Usage: joyride-sh -c LINE [NAME [ARGUMENT...]]
       joyride-sh LINE
       joyride-sh --run PROGRAM [ARGUMENT...]

Stands in for `bash -c`, and reuses the tests, linters and read-only commands in the line
whose results the engine can prove. With no engine, the line simply runs.

  JOYRIDE_SOCKET, --socket PATH   the engine's socket
  JOYRIDE_TASK, --task NAME       the task whose results may be reused
  JOYRIDE_SHELL, --shell PROGRAM  bash (the default) or zsh
  JOYRIDE_RUNNERS                 further checks, as the first words of one command a line
  JOYRIDE_RERUN=1                 really run, and record the result

Example: joyride-sh -c 'cd api && pytest -q 2>&1 | tail -20'
)";

/// Bash would only find the program and become it, and takes longer to start than a hit does.
std::optional<std::vector<std::string>> lone_read_only_command(const runner::Invocation& invocation) {
  const auto shapes_bash = policy::WordList{"BASH_ENV BASHOPTS EXECIGNORE LC_ALL SHELLOPTS"}.find(
      [](std::string_view name) { return runner::variable(std::string(name).c_str()).has_value(); });
  if (invocation.words.size() != 2 || policy::file_name(invocation.shell) != "bash" || !shapes_bash.empty()) {
    return std::nullopt;
  }
  auto words = policy::plain_words(invocation.words[1]);
  const bool is_a_program = words && policy::classify(*words, {}).dependencies.inputs.has(policy::Input::program);
  return is_a_program ? words : std::nullopt;
}

std::string with_runners(const runner::Invocation& invocation, const std::string& line, bool& has_check) {
  std::vector<std::vector<std::string>> host_runners;
  const auto listed = runner::variable("JOYRIDE_RUNNERS").value_or("");
  for (const auto prefix : policy::split(listed, '\n')) {
    host_runners.push_back(policy::plain_words(prefix).value_or(std::vector<std::string>{}));
  }
  const auto now = std::chrono::steady_clock::now().time_since_epoch().count();
  const policy::RunnerCall call{.program = runner::Tracee{::getpid()}.link("exe"),
                                .socket = invocation.socket,
                                .task = invocation.task,
                                .line = std::to_string(::getpid()) + "." + std::to_string(now),
                                .shell = invocation.shell,
                                .announcer = ::getpid()};
  return policy::insert_runner(
      line, call, host_runners, [](const char* name) { return runner::variable(name).has_value(); },
      [&] { has_check = true; });
}

}  // namespace

int main(int count, char** arguments) {
  try {
    auto invocation = runner::parse_invocation(std::span(arguments, count).subspan(1));
    runner::adapt_to_host(invocation, arguments[0]);
    auto& words = invocation.words;
    if (invocation.runs_one_command) {
      runner::run_one_command(invocation);
    }
    if (words.size() == 1 && words[0] == "--help" && policy::file_name(arguments[0]) != "bash") {
      return std::fputs(usage, stdout) < 0 ? 1 : 0;
    }
    if (words.size() >= 2 && words[0] == "-c" && !invocation.socket.empty()) {
      if (auto command = lone_read_only_command(invocation)) {
        words = std::move(*command);
        runner::run_one_command(invocation);
      }
      bool has_check = false;
      const auto typed = std::exchange(words[1], with_runners(invocation, words[1], has_check));
      if (has_check && words[1] != typed) {
        runner::announce_for([&] { runner::become_shell(invocation.shell, words); });
      }
    }
    runner::become_shell(invocation.shell, std::move(words));
  } catch (const std::exception& error) {
    std::fprintf(stderr, "joyride-sh: %s\n", error.what());
    return 2;
  }
}
