#include "actors/runner_dialogue.hpp"

#include "actors/admission.hpp"
#include "actors/outcomes.hpp"
#include "policy/decisions.hpp"
#include "workspace/filesystem_view.hpp"

namespace joyride::actors {
namespace {

using policy::Cause;
using policy::Obstacle;
using policy::RunReport;
using workspace::FrameSocket;
using Action = policy::RunAdvice::Action;

constexpr std::chrono::seconds patience_with_runner(5);

class RunnerDialogue {
 public:
  RunnerDialogue(Core& core, const FrameSocket& runner, policy::RunRequest request, RunnerClient client)
      : core_(core), runner_(runner), request_(std::move(request)), client_(std::move(client)) {}

  void run() {
    const auto found = look_up();
    const auto index = client_.decisions->add(found.decision);
    const auto advice = advise(found);
    if (!runner_.send(policy::to_wire(advice), patience_with_runner) || advice.action == Action::replay ||
        advice.action == Action::run) {
      return;
    }
    auto report = policy::from_wire<RunReport>(runner_.receive(FrameSocket::forever).value_or(""));
    if (const auto refusal = conclude(*found.claim, std::move(report), advice.action == Action::trace)) {
      client_.decisions->amend(index, *refusal);
    }
    runner_.send("", patience_with_runner);
  }

 private:
  Finding look_up() {
    if (request_.view != workspace::filesystem_view()) {
      request_.obstacle = {Reason::unprovable_input, "files that the engine cannot see, in another mount namespace"};
    }
    if (core_.runners().is_repeat(request_)) {
      request_.must_run = {Reason::real_run_requested, "the line repeats it"};
    }
    const auto ask = [&](Query& query) {
      query.command = CommandRequest{request_.argv, policy::digest_of(request_.context), Proving::traced};
      query.command->on_terminal = request_.on_terminal;
      query.cwd = request_.cwd;
      query.environment = std::make_shared<policy::Environment>(std::move(request_.environment));
      query.must_run = request_.obstacle ? request_.obstacle : request_.must_run;
      query.claim.traceable = !request_.obstacle;
    };
    return core_.find(client_.task, ask).get();
  }

  policy::RunAdvice advise(const Finding& found) const {
    if (found.entry) {
      const auto& output = std::any_cast<const CommandOutput&>(found.entry->value);
      return {.action = Action::replay,
              .out = output.out,
              .err = output.err,
              .is_check = found.entry->cost.kind == CacheKind::verification,
              .age = core_.runtime().now() - found.entry->stored_at};
    }
    const auto& claim = found.claim;
    const bool provable = claim && claim->reusable && claim->traceable;
    const bool is_check = claim && claim->kind == CacheKind::verification;
    if (!provable && !is_check) {
      return {};
    }
    return {.action = provable && is_check ? Action::trace : Action::capture,
            .workspace = claim->workspace,
            .output_limit = static_cast<std::size_t>(core_.config().budgets.per_entry),
            .is_check = is_check,
            .fstat_site = core_.runners().fstat_site()};
  }

  /// Returns why a run that passed cannot be reused, if that is news.
  std::optional<Decision> conclude(const Claim& ticket, RunReport report, bool traced) {
    const bool passed = report.exit_code == 0;
    const bool provable = ticket.reusable && ticket.traceable;
    if (passed && !provable) {
      return std::nullopt;
    }
    auto claim = std::make_shared<Claim>(ticket);
    policy::TracedRun run{.duration = report.duration, .passed = passed, .obstacle = obstacle_in(report)};
    if (report.trace) {
      claim->proof =
          std::make_shared<policy::Proof>(policy::Proof{.paths = std::move(report.trace->facts), .is_traced = true});
      run.calls = report.trace->calls;
      run.inputs = report.trace->inputs;
      if (report.trace->fstat_site) {
        core_.runners().note_fstat_site(*report.trace->fstat_site);
      }
    }
    claim->reusable = provable;
    claim->output_cut = report.output_cut;
    claim->obstacle = run.obstacle ? std::optional(run.obstacle->cause) : std::nullopt;
    if (!claim->obstacle && claim->kind == CacheKind::verification && !report.trace) {
      claim->obstacle = {Reason::not_traced};
    }
    const auto receipt = store_output(core_, claim, output_in(std::move(report)), Purpose::reuse).get();
    const auto reason = receipt.decision.reason;
    if (!run.obstacle && (reason == Reason::oversized || reason == Reason::secret_detected)) {
      run.obstacle = policy::Obstacle{{reason}};
    }
    if (traced) {
      core_.runtime().to_cache(claim->kind, NoteTrace{claim->stamp, claim->key, std::move(run)});
    }
    return passed && reason != Reason::stored && reason != Reason::diagnostics_only ? std::optional(receipt.decision)
                                                                                    : std::nullopt;
  }

  static std::optional<Obstacle> obstacle_in(const RunReport& report) {
    if (report.interrupted && (!report.obstacle || report.obstacle->outlook != Obstacle::Outlook::permanent)) {
      return Obstacle{{Reason::interrupted}, Obstacle::Outlook::passing};
    }
    if (report.output_cut && !report.obstacle) {
      return Obstacle{{Reason::oversized, "the output"}};
    }
    return report.obstacle;
  }

  static CommandOutput output_in(RunReport report) {
    if (report.output_cut) {
      // A cut within a line could leave the half of a secret that no pattern knows.
      report.out.resize(report.out.rfind('\n') + 1);
      report.err.resize(report.err.rfind('\n') + 1);
    }
    return {report.exit_code, std::move(report.out), std::move(report.err)};
  }

  Core& core_;
  const FrameSocket& runner_;
  policy::RunRequest request_;
  RunnerClient client_;
};

}  // namespace

void answer_runner(Core& core, const FrameSocket& runner) {
  // If this throws, the connection closes, and the runner goes on without us.
  auto request = policy::from_wire<policy::RunRequest>(runner.receive(patience_with_runner).value_or(""));
  if (auto client = core.runners().client_for(request)) {
    RunnerDialogue(core, runner, std::move(request), std::move(*client)).run();
  }
}

}  // namespace joyride::actors
