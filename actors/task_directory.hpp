#pragma once

#include <functional>
#include <map>
#include <memory>
#include <stop_token>
#include <string>

#include "joyride/error.hpp"
#include "joyride/task.hpp"
#include "messages/token.hpp"

namespace joyride::actors {

Error unknown_task(const TaskId& task);

/// What a running command holds.
struct TaskLease {
  std::string workspace;
  std::stop_token stop;
  std::shared_ptr<messages::Waiters> waiters;
};

/// Where each task's commands run, and how to stop them. It is outside the actors, because commands must run and stop
/// whatever becomes of the cache. Each `announce` is called under the lock, so the actors hear of changes in order.
class TaskDirectory {
 public:
  using StoppedCommands = std::shared_ptr<messages::Waiters>;

  TaskDirectory();

  /// Without a workspace, a task that has begun stays where it is, and a new one starts in the current directory.
  void begin(const TaskId& task, const TaskOptions& options, const std::function<void(const std::string&)>& announce);
  void cancel(const TaskId& task, bool forget, const std::function<void(StoppedCommands)>& announce);
  std::vector<StoppedCommands> cancel_all();

  /// Throws Error for a task that has not begun.
  TaskLease lease(const TaskId& task) const;

  /// True in a child of the process that made the directory, where none of the engine's threads exist.
  bool is_forked() const;

 private:
  struct Task {
    std::string workspace;
    std::stop_source stop{};
    StoppedCommands waiters = std::make_shared<messages::Waiters>();
  };

  static StoppedCommands stop_commands(Task& task);

  std::map<TaskId, Task> tasks_;
  unsigned forks_at_start_;
};

}  // namespace joyride::actors
