// How the snapshot actor turns a miss into a ticket: it records the inputs before the work runs.
#include <ranges>

#include "actors/outcomes.hpp"
#include "actors/snapshot.hpp"
#include "policy/path_ranges.hpp"

namespace joyride::actors {
namespace {

using policy::Input;
using workspace::WatchedWorkspaces;

void issue_ticket(Context& context, Query& query, policy::PathFacts facts, std::optional<policy::FeedMark> mark) {
  query.claim.proof =
      std::make_shared<policy::Proof>(policy::Proof{std::move(facts), std::move(mark), std::move(query.declared)});
  answer_with_ticket(context, query);
}

policy::Digest survey_key(const InputsCaptured& captured) {
  return policy::digest_of(policy::git_config_digest(*captured.query->environment), captured.inputs->program);
}

std::vector<std::string> worktrees_below(const std::string& root, const workspace::ChangeFeed& feed) {
  std::vector<std::string> folders;
  for (const auto& path : policy::below(feed.signposts(), root)) {
    if (path.ends_with("/.git") && policy::parent_path(path) != root) {
      folders.emplace_back(policy::parent_path(path));
    }
  }
  return folders;
}

}  // namespace

void Snapshot::start_ticket(SharedQuery query) {
  if (query->dependencies.inputs.empty()) {
    return answer_with_ticket(context_, *query);
  }
  context_.run_blocking([query = std::move(query)](Context& context) {
    auto inputs = std::make_shared<workspace::CapturedInputs>(
        workspace::capture_inputs(query->dependencies, {query->claim.workspace, query->cwd, *query->environment}));
    query->claim.program = inputs->program;
    query->dependencies.inputs = query->dependencies.inputs | inputs->further;
    if (inputs->obstacle) {
      answer_without_ticket(context, *query, *inputs->obstacle);
    } else if (query->dependencies.inputs.overlaps({Input::git_refs, Input::workspace_files})) {
      context.to_snapshot(InputsCaptured{query, std::move(inputs)});
    } else {
      issue_ticket(context, *query, std::move(inputs->facts), std::nullopt);
    }
  });
}

void Snapshot::handle(InputsCaptured& message) {
  if (message.inputs->repository) {
    return mark_repository(message, nullptr, {});
  }
  const auto& query = *message.query;
  const policy::FeedMark mark{query.claim.workspace, query.dependencies.inputs};
  view_.when_current(mark.root, mark, [this, message, mark](const std::optional<policy::Cause>& obstacle) {
    if (obstacle) {
      return answer_without_ticket(context_, *message.query, *obstacle);
    }
    const auto links =
        policy::below(view_.workspaces().feed().linked_files().paths(), message.query->cwd) | std::views::keys;
    finish_ticket(message, {mark.root, mark.inputs, WatchedWorkspaces::next_tick()}, {links.begin(), links.end()});
  });
}

void Snapshot::handle(Surveyed& message) {
  const auto& captured = message.captured;
  view_.workspaces()
      .open_repository(captured.query->claim.workspace, *captured.inputs->repository)
      .keep_survey(survey_key(captured), message.survey, message.ordered);
  mark_repository(captured, message.survey, message.ordered);
}

void Snapshot::mark_repository(const InputsCaptured& captured, std::shared_ptr<const workspace::GitSurvey> survey,
                               policy::Tick ordered) {
  const auto& root = captured.query->claim.workspace;
  const auto inputs = captured.query->dependencies.inputs;
  const auto& worktree = view_.workspaces().open_repository(root, *captured.inputs->repository).location().worktree;
  view_.when_current(root, {worktree, inputs}, [=, this](const std::optional<policy::Cause>& obstacle) mutable {
    auto* repository = view_.workspaces().find_repository(root, worktree);
    if (obstacle || repository == nullptr || repository->location() != *captured.inputs->repository) {
      return answer_without_ticket(context_, *captured.query, obstacle.value_or(policy::Cause{Reason::unwatched}));
    }
    if (!survey || repository->is_outdated(*survey, ordered)) {
      survey = repository->find_survey(survey_key(captured));
    }
    if (!survey) {
      return order_survey(captured, *repository);
    }
    for (const auto& hazard : survey->hazards) {
      if (inputs.has(hazard.input)) {
        return answer_without_ticket(context_, *captured.query, hazard.cause);
      }
    }
    repository->adopt(*survey, WatchedWorkspaces::next_tick());
    survey->facts.for_each([&](const policy::PathFact& fact) {
      captured.inputs->facts.add(fact);
      return true;
    });
    finish_ticket(captured, {worktree, inputs, WatchedWorkspaces::next_tick(), repository->index_writes()},
                  repository->linked_inputs(view_.workspaces().feed().linked_files(), inputs),
                  inputs.has(Input::untracked_names) ? worktrees_below(worktree, view_.workspaces().feed())
                                                     : std::vector<std::string>{});
  });
}

void Snapshot::order_survey(const InputsCaptured& captured, const workspace::Repository& repository) {
  const auto& index = repository.index();
  workspace::SurveyOrder order{repository.location(), captured.inputs->program, captured.query->environment,
                               index ? index->submodules() : std::vector<std::string>{}};
  context_.run_blocking(
      [captured, order = std::move(order), ordered = WatchedWorkspaces::next_tick()](Context& context) {
        auto survey = std::make_shared<workspace::GitSurvey>(workspace::survey_repository(order, context.closing()));
        context.to_snapshot(Surveyed{captured, std::move(survey), ordered});
      });
}

// A write through another name raises no event here, so linked files are proven by `stat`. Nor does the move of
// the repository that a nested worktree belongs to, after which git lists that worktree's files.
void Snapshot::finish_ticket(const InputsCaptured& captured, const policy::FeedMark& mark,
                             std::vector<std::string> links, std::vector<std::string> nested_worktrees) {
  if (links.empty() && nested_worktrees.empty()) {
    return issue_ticket(context_, *captured.query, std::move(captured.inputs->facts), mark);
  }
  context_.run_blocking(
      [captured, mark, links = std::move(links), nested = std::move(nested_worktrees)](Context& context) {
        for (const auto& folder : nested) {
          captured.inputs->facts.add(
              workspace::observe(workspace::git_folder_named_in(folder) + "/HEAD", policy::Aspect::kind));
        }
        for (const auto& path : links) {
          captured.inputs->facts.add(workspace::observe(path, policy::Aspect::identity));
        }
        issue_ticket(context, *captured.query, std::move(captured.inputs->facts), mark);
      });
}

}  // namespace joyride::actors
