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
  const auto query = message.query;
  const auto entry = message.candidates.back();
  message.candidates.pop_back();
  auto verdict = [rest = std::move(message), entry](Context& context, std::optional<policy::Cause> change) {
    if (!change) {
      return context.to_cache(entry->cost.kind, Serve{rest.query, entry});
    }
    if (rest.query->miss.reason == Reason::no_entry) {
      rest.query->miss = std::move(*change);
    }
    context.to_snapshot(rest);
  };
  check({query->claim.workspace, entry->proof, Scrutiny::same_now, std::move(verdict), query->arrival});
}

void Snapshot::handle(Verify& message) {
  const auto deposit = message.deposit;
  const auto verdict = [deposit](Context& context, const std::optional<policy::Cause>& change) {
    if (change) {
      answer_store(context, *deposit, *change);
    } else {
      context.to_lifecycle(Admit{deposit});
    }
  };
  check({deposit->workspace, deposit->entry->proof, Scrutiny::untouched, verdict});
}

void Snapshot::check(Inspection inspection) {
  const auto proof = inspection.proof;
  if (!proof || !proof->mark) {
    return check_paths(std::move(inspection));
  }
  const auto root = inspection.workspace;
  view_.when_current(root, *proof->mark,
                     [this, asked = std::move(inspection)](std::optional<policy::Cause> cause) mutable {
                       const auto& mark = *asked.proof->mark;
                       cause = cause ? cause : view_.workspaces().first_change(asked.workspace, mark);
                       if (!cause && asked.scrutiny == Scrutiny::untouched) {
                         const auto* repository = view_.workspaces().find_repository(asked.workspace, mark.root);
                         if (repository != nullptr && repository->index_may_have_wavered(mark)) {
                           cause = {Reason::workspace_changed, "git's index"};
                         }
                       }
                       if (cause) {
                         asked.verdict(context_, std::move(cause));
                       } else {
                         check_paths(std::move(asked));
                       }
                     });
}

void Snapshot::check_paths(Inspection inspection) {
  const auto& proof = inspection.proof;
  if (!proof || (proof->paths.size() <= most_paths_checked_in_place &&
                 shared_checks_.stamps_hold(proof->paths, inspection.arrival, context_.arrivals()))) {
    return inspection.verdict(context_, std::nullopt);
  }
  context_.run_blocking([asked = std::move(inspection)](Context& context) {
    const auto changed = workspace::changed_paths(asked.proof->paths, asked.scrutiny);
    asked.verdict(context, changed.empty() ? std::nullopt : std::optional(policy::blame(changed, asked.workspace)));
  });
}

void Snapshot::handle(FillReport& message) {
  for (const auto& [root, watched, obstacle] : view_.workspaces().status()) {
    message.report->workspaces.push_back({policy::for_log(root), watched, policy::for_log(obstacle)});
  }
  context_.to_journal(std::move(message));
}

}  // namespace joyride::actors
