#include "hosts/json/confinement.hpp"
#include "hosts/mcp/output_ends.hpp"
#include "hosts/mcp/tool.hpp"

namespace joyride::hosts {
namespace {

std::string ending_of(const Execution& execution) {
  const bool reused = std::ranges::count(execution.decisions, Reason::hit_verification, &Decision::reason) > 0;
  return "[Exit status " + std::to_string(execution.output.exit_code) +
         (execution.ending == Ending::timed_out ? ", after the timeout." : ".") +
         (reused ? " A check was reused: put JOYRIDE_RERUN=1 before it to force a real run.]\n" : "]\n");
}

void run_command(const ToolCall& call) {
  const auto output = std::make_shared<OutputEnds>();
  const Command command{call.task, call.arguments.required("command"),
                        confined_path(call.arguments.get("cwd"), {&call.root, 1})};
  const ExecuteOptions options{.timeout = call.arguments.get<Duration>("timeout_ms", std::chrono::minutes(10)),
                               .on_output = [output](Stream, std::string_view bytes) { output->add(bytes); },
                               .stop = call.stop};
  call.answer(call.service.engine().execute(command, options),
              [output](const Execution& execution) { return output->text() + ending_of(execution); });
}

}  // namespace

Tool run_command_tool() {
  return {"run_command",
          "Run a bash line in the workspace. Tests, linters and read-only commands whose inputs are unchanged answer "
          "at once.",
          {required_text("command", "The line. Its stdin is empty."),
           parameter("cwd", "string", "A folder inside the workspace."),
           parameter("timeout_ms", "integer", "Default: ten minutes.")},
          run_command,
          false};
}

}  // namespace joyride::hosts
