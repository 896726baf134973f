#pragma once

#include <map>
#include <set>

#include "actors/context.hpp"
#include "workspace/feed_alarm.hpp"
#include "workspace/watched_workspaces.hpp"

namespace joyride::actors {

/// The snapshot actor's view of the workspaces. It keeps the change feed's workers going, and holds a request back
/// until the view is current.
class LiveView {
 public:
  /// Gets what keeps the feed from vouching for the inputs, if anything does.
  using Proceed = std::function<void(std::optional<policy::Cause>)>;

  explicit LiveView(Context& context) : context_(context) {}

  /// Proceeds, on this actor, once every change to the mark's inputs has been applied. Its tick plays no part.
  void when_current(const std::string& workspace, const policy::FeedMark& mark, Proceed proceed);
  workspace::WatchedWorkspaces& workspaces() { return workspaces_; }

  void catch_up();
  void finish_walk(workspace::WalkResult result);
  void finish_index(IndexRead& read);
  void retry_waiting();
  void start_over();

 private:
  void start_upkeep();
  bool is_patient_with(const std::string& workspace);
  void read_index(const std::string& workspace, const workspace::Repository& repository);

  Context& context_;
  workspace::WatchedWorkspaces workspaces_;
  std::optional<workspace::FeedAlarm> alarm_;
  std::vector<std::function<void()>> waiting_;
  std::map<std::string, Time> patient_until_;
  std::set<std::pair<std::string, std::string>> indexes_being_read_;
  std::optional<Time> last_sweep_;
  Time last_retry_{};
};

}  // namespace joyride::actors
