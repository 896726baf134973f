#include "workspace/watched_workspaces.hpp"

#include <algorithm>
#include <atomic>
#include <ranges>
#include <utility>

#include "policy/paths.hpp"
#include "policy/words.hpp"

namespace joyride::workspace {
namespace {

using policy::FeedMark;

constexpr std::size_t most_spare_workspaces = 4;

/// The trees that hold a repository, none within another.
std::vector<std::string> trees_of(const GitLocation& location) {
  std::vector trees{location.worktree};
  for (const auto& folder : {location.common_folder, location.git_folder}) {
    if (std::ranges::none_of(trees, [&](const auto& tree) { return policy::is_within(folder, tree); })) {
      trees.push_back(folder);
    }
  }
  return trees;
}

bool is_searchable(std::string_view path, std::string_view root) {
  const auto inner = "/" + std::string(policy::relative_to(path, root));
  return policy::is_within(root, path) || (policy::is_within(path, root) && (!policy::contains(inner, "/.git/") ||
                                                                             inner.ends_with("/.git/info/exclude")));
}

}  // namespace

policy::Tick WatchedWorkspaces::next_tick() {
  static std::atomic<std::uint64_t> last;
  return policy::Tick{++last};
}

WatchedWorkspaces::Workspace& WatchedWorkspaces::open(const std::string& root) {
  auto found = workspaces_.find(root);
  if (found == workspaces_.end()) {
    close_spare_workspaces();
    feed_.watch(root);
    found = workspaces_.emplace(root, Workspace{{root, next_tick()}}).first;
  }
  found->second.last_used = next_tick();
  return found->second;
}

void WatchedWorkspaces::retain(const std::string& root) {
  ++open(root).tasks;
}

void WatchedWorkspaces::release(const std::string& root) {
  auto& tasks = open(root).tasks;
  tasks -= std::min<std::size_t>(tasks, 1);
  close_spare_workspaces();
}

void WatchedWorkspaces::close_spare_workspaces() {
  const auto is_spare = [](const auto& each) { return each.second.tasks == 0; };
  const auto age = [](const auto& each) { return std::pair(each.second.tasks, each.second.last_used); };
  while (std::cmp_greater(std::ranges::count_if(workspaces_, is_spare), most_spare_workspaces)) {
    const auto oldest = workspaces_.extract(std::ranges::min_element(workspaces_, {}, age));
    for (const auto& [worktree, repository] : oldest.mapped().repositories) {
      unwatch(repository);
    }
    feed_.unwatch(oldest.key());
  }
}

void WatchedWorkspaces::start_over() {
  feed_ = ChangeFeed();
  for (auto& [root, workspace] : workspaces_) {
    workspace.repositories.clear();
    workspace.record = ChangeRecord(root, next_tick());
    feed_.watch(root);
  }
}

void WatchedWorkspaces::unwatch(const Repository& repository) {
  for (const auto& tree : trees_of(repository.location())) {
    feed_.unwatch(tree);
  }
}

Repository& WatchedWorkspaces::open_repository(const std::string& root, const GitLocation& location) {
  auto& repositories = open(root).repositories;
  if (const auto found = repositories.find(location.worktree); found != repositories.end()) {
    if (found->second.location() == location) {
      return found->second;
    }
    unwatch(repositories.extract(found).mapped());
  }
  for (const auto& tree : trees_of(location)) {
    feed_.watch(tree);
  }
  return repositories.try_emplace(location.worktree, location, next_tick()).first->second;
}

Repository* WatchedWorkspaces::find_repository(const std::string& root, const std::string& worktree) {
  auto& repositories = open(root).repositories;
  const auto found = repositories.find(worktree);
  return found == repositories.end() ? nullptr : &found->second;
}

Repository* WatchedWorkspaces::repository_of(const std::string& root, const FeedMark& mark) {
  return mark.inputs.has(policy::Input::git_refs) ? find_repository(root, mark.root) : nullptr;
}

void WatchedWorkspaces::check_roots(const std::string& root, const FeedMark& mark) {
  open(root);
  const auto* repository = repository_of(root, mark);
  for (const auto& tree : repository != nullptr ? trees_of(repository->location()) : std::vector{root}) {
    feed_.check_root(tree);
  }
}

std::vector<Change> WatchedWorkspaces::catch_up() {
  // Sorting a change reads ignore files, which may be newer than the drain. The next pass then brings their events.
  constexpr int most_passes = 3;
  std::vector<Change> all;
  for (int pass = 0; pass < most_passes; ++pass) {
    auto changes = feed_.drain();
    if (changes.empty()) {
      break;
    }
    const auto now = next_tick();
    for (auto& [root, workspace] : workspaces_) {
      for (const auto& change : changes) {
        if (is_searchable(change.path, root)) {
          workspace.record.note({policy::Input::workspace_files}, change.path, now);
        }
        for (auto& [worktree, repository] : workspace.repositories) {
          repository.apply(change, now);
        }
      }
    }
    std::ranges::move(changes, std::back_inserter(all));
  }
  return all;
}

Coverage WatchedWorkspaces::coverage(const std::string& root, const FeedMark& mark) {
  auto* repository = repository_of(root, mark);
  if (repository == nullptr) {
    return feed_.coverage(root, [&](const std::string& folder) { return is_searchable(folder, root); });
  }
  const auto matters = [&](const std::string& folder) {
    return repository->inputs_touched_by({folder, Change::Kind::subtree}).overlaps(mark.inputs);
  };
  for (const auto& tree : trees_of(repository->location())) {
    if (auto coverage = feed_.coverage(tree, matters); !coverage.complete()) {
      return coverage;
    }
    // Only its walk shows whether an ignored folder has come or gone with an attributes file.
    if (mark.inputs.has(policy::Input::ignored_attributes) &&
        feed_.coverage(tree, [](const std::string&) { return true; }).settling) {
      return {.settling = true};
    }
  }
  return {};
}

std::optional<policy::Cause> WatchedWorkspaces::first_change(const std::string& root, const FeedMark& mark) {
  if (!mark.inputs.has(policy::Input::git_refs)) {
    return open(root).record.first_change(mark.inputs, mark.tick, root);
  }
  const auto* repository = find_repository(root, mark.root);
  return repository != nullptr ? repository->record().first_change(mark.inputs, mark.tick, root)
                               : policy::Cause{Reason::workspace_changed, "it was not watched for a while"};
}

std::vector<std::string> WatchedWorkspaces::roots() const {
  const auto keys = workspaces_ | std::views::keys;
  return {keys.begin(), keys.end()};
}

std::vector<WorkspaceStatus> WatchedWorkspaces::status() {
  std::vector<WorkspaceStatus> all;
  for (const auto& [root, workspace] : workspaces_) {
    const auto coverage = feed_.coverage(root, [](const auto&) { return true; });
    all.push_back({root, coverage.complete(), coverage.obstacle.value_or(coverage.settling ? still_settling : "")});
  }
  return all;
}

}  // namespace joyride::workspace
