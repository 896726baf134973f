#include "policy/runner_call.hpp"

#include "joyride/limits.hpp"
#include "policy/line_rewriter.hpp"
#include "policy/paths.hpp"
#include "policy/shell_line.hpp"

namespace joyride::policy {

std::string insert_runner(std::string_view line, const RunnerCall& call, HostRunners host_runners,
                          const std::function<bool(const char* name)>& is_set, const std::function<void()>& on_check) {
  // The first can switch `set -x` on, and the second changes what is found on PATH. A shell that is given no PATH keeps
  // its own to itself.
  if (is_set("SHELLOPTS") || is_set("EXECIGNORE") || !is_set("PATH")) {
    return std::string(line);
  }
  const bool is_bash = file_name(call.shell) == "bash";
  const auto wants = [&](std::span<const std::string> argv) {
    // In zsh it is a builtin, which also knows functions and aliases.
    if (!is_bash && argv.front() == "which") {
      return false;
    }
    const auto found = classify(argv, host_runners);
    if (found.tier == Tier::verification) {
      on_check();
    }
    // For a check that a flag rules out, the engine says so, and keeps its output in case it fails.
    return found.tier == Tier::verification || found.tier == Tier::safe_readonly ||
           found.cause.reason == Reason::real_run_requested || found.cause.reason == Reason::not_a_check;
  };
  auto runner = shell_quote(call.program) + " --socket " + shell_quote(call.socket) + " --task " +
                shell_quote(call.task) + " --line " + shell_quote(call.line) + " --shell " + shell_quote(call.shell);
  if (call.announcer != 0) {
    runner += " --announcer " + std::to_string(call.announcer);
  }
  const bool reads_start_up_file = !is_bash || is_set("BASH_ENV");
  auto rewritten = rewrite_line(line, {std::move(runner), wants, reads_start_up_file, is_bash});
  return rewritten.size() <= limits::command_bytes ? rewritten : std::string(line);
}

}  // namespace joyride::policy
