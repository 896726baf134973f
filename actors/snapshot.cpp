// The snapshot actor's judging of proofs. Its making of them is in snapshot_tickets.cpp.
#include "actors/snapshot.hpp"

#include "actors/outcomes.hpp"
#include "policy/secrets.hpp"

namespace joyride::actors {
namespace {

using workspace::Scrutiny;

/// Up to here, the calls to `stat` take less time than the trip to a worker.
constexpr std::size_t most_paths_checked_in_place = 96;

}  // namespace

void Snapshot::handle(RetainWorkspace& message) {
  view_.workspaces().retain(message.root);
  view_.when_current(message.root, {message.root}, [until_watched = message.until_watched](const auto&) {});
}

void Snapshot::handle(Validate& message) {
  if (message.candidates.empty()) {
    return start_ticket(std::move(message.query));
  }
  const auto entry = message.candidates.back();
  const auto workspace = message.query->claim.workspace;
  message.candidates.pop_back();
  check(workspace, entry->proof, Scrutiny::same_now,
        [rest = std::move(message), entry](Context& context, std::optional<policy::Cause> change) {
          if (!change) {
            return context.to_cache(entry->cost.kind, Serve{rest.query, entry});
          }
          if (rest.query->miss.reason == Reason::no_entry) {
            rest.query->miss = std::move(*change);
          }
          context.to_snapshot(rest);
        });
}

void Snapshot::handle(Verify& message) {
  const auto deposit = message.deposit;
  check(deposit->workspace, deposit->entry->proof, Scrutiny::untouched,
        [deposit](Context& context, const std::optional<policy::Cause>& change) {
          if (change) {
            answer_store(context, *deposit, *change);
          } else {
            context.to_lifecycle(Admit{deposit});
          }
        });
}

void Snapshot::check(const std::string& workspace, const SharedProof& proof, Scrutiny scrutiny, Verdict verdict) {
  if (!proof || !proof->mark) {
    return check_paths(workspace, proof, scrutiny, std::move(verdict));
  }
  const auto judge = [=, this, verdict = std::move(verdict)](std::optional<policy::Cause> cause) {
    const auto& mark = *proof->mark;
    cause = cause ? cause : view_.workspaces().first_change(workspace, mark);
    const auto* repository = view_.workspaces().find_repository(workspace, mark.root);
    if (!cause && scrutiny == Scrutiny::untouched && repository != nullptr &&
        repository->index_may_have_wavered(mark)) {
      cause = {Reason::workspace_changed, "git's index"};
    }
    if (cause) {
      verdict(context_, std::move(cause));
    } else {
      check_paths(workspace, proof, scrutiny, verdict);
    }
  };
  view_.when_current(workspace, *proof->mark, judge);
}

void Snapshot::check_paths(const std::string& workspace, const SharedProof& proof, Scrutiny scrutiny, Verdict verdict) {
  if (!proof || (proof->paths.size() <= most_paths_checked_in_place &&
                 workspace::changed_paths(proof->paths, Scrutiny::stat_only).empty())) {
    return verdict(context_, std::nullopt);
  }
  context_.run_blocking([workspace, proof, scrutiny, verdict = std::move(verdict)](Context& context) {
    const auto changed = workspace::changed_paths(proof->paths, scrutiny);
    verdict(context, changed.empty() ? std::nullopt : std::optional(policy::blame(changed, workspace)));
  });
}

void Snapshot::handle(FillReport& message) {
  for (const auto& [root, watched, obstacle] : view_.workspaces().status()) {
    message.report->workspaces.push_back({policy::for_log(root), watched, policy::for_log(obstacle)});
  }
  context_.to_journal(std::move(message));
}

}  // namespace joyride::actors
