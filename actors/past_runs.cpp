// Engine::read_output: a part of a failed check's output, without running it again.
#include "actors/core.hpp"
#include "joyride/engine.hpp"
#include "policy/excerpt.hpp"
#include "policy/secrets.hpp"
#include "policy/shell_commands.hpp"
#include "workspace/path_observer.hpp"

namespace joyride {
namespace {

std::vector<policy::Digest> commands_named_in(const std::string& line) {
  std::vector<policy::Digest> commands;
  for (const auto& command : policy::simple_commands(line).value_or(std::vector<policy::SimpleCommand>{})) {
    commands.push_back(policy::digest_of(command.texts()));
  }
  if (commands.empty() && !line.empty()) {
    throw Error("no command can be made out in that line");
  }
  return commands;
}

PastRun read_past_run(actors::Core& core, const OutputQuery& request) {
  const auto ask = [&](messages::Query& query) {
    query.claim.kind = CacheKind::verification;
    query.failed_run_of = commands_named_in(request.command);
  };
  const auto entry = core.find(request.task, ask).get().entry;
  if (!entry) {
    throw Error(std::string("the task has kept no failed run") + (request.command.empty() ? "" : " of that command"));
  }
  const auto& output = std::any_cast<const CommandOutput&>(entry->value);
  PastRun run{.program = entry->failure->program,
              .exit_code = output.exit_code,
              .age = core.runtime().now() - entry->stored_at,
              .output_cut = entry->failure->output_cut};
  policy::take_excerpt(output, request, run);
  if (entry->proof) {
    const auto changed = workspace::changed_paths(entry->proof->paths, workspace::Scrutiny::same_now);
    if (!changed.empty()) {
      run.inputs = InputState::changed;
      run.changed = policy::for_log(policy::blame(changed, core.tasks().lease(request.task).workspace).detail);
    } else if (entry->failure->is_proven) {
      run.inputs = InputState::unchanged;
    }
  }
  return run;
}

}  // namespace

Pending<PastRun> Engine::read_output(OutputQuery query) {
  return core_->on_worker<PastRun>([core = core_, query = std::move(query)] { return read_past_run(*core, query); });
}

}  // namespace joyride
