#pragma once

#include <map>
#include <string>
#include <vector>

#include "joyride/report.hpp"
#include "workspace/change_feed.hpp"
#include "workspace/repository.hpp"

namespace joyride::workspace {

/// The workspaces that one change feed follows, and what has changed in each. A workspace is watched from its first
/// use. Without tasks it is kept for a while, because the next task often comes to the same place.
class WatchedWorkspaces {
 public:
  void retain(const std::string& root);
  void release(const std::string& root);
  /// Forgets all that was seen, after a failure that may have lost changes.
  void start_over();

  Repository& open_repository(const std::string& root, const GitLocation& location);
  /// Null if it is not open.
  Repository* find_repository(const std::string& root, const std::string& worktree);

  /// Opens the workspace, and checks that the folders behind the mark are still the ones being watched.
  void check_roots(const std::string& root, const policy::FeedMark& mark);
  /// Applies every change so far.
  std::vector<Change> catch_up();
  Coverage coverage(const std::string& root, const policy::FeedMark& mark);
  std::optional<policy::Cause> first_change(const std::string& root, const policy::FeedMark& mark);

  /// Later than every change so far, and earlier than every change to come.
  static policy::Tick next_tick();
  ChangeFeed& feed() { return feed_; }
  std::vector<std::string> roots() const;
  std::vector<WorkspaceStatus> status();

 private:
  struct Workspace {
    ChangeRecord record;
    std::map<std::string, Repository> repositories{};
    std::size_t tasks = 0;
    policy::Tick last_used{};
  };

  Workspace& open(const std::string& root);
  void close_spare_workspaces();
  void unwatch(const Repository& repository);
  Repository* repository_of(const std::string& root, const policy::FeedMark& mark);

  ChangeFeed feed_;
  std::map<std::string, Workspace> workspaces_;
};

}  // namespace joyride::workspace
