#include "actors/task_directory.hpp"

#include <pthread.h>

#include <atomic>
#include <mutex>
#include <utility>

#include "joyride/limits.hpp"
#include "policy/paths.hpp"
#include "policy/secrets.hpp"
#include "workspace/real_path.hpp"

namespace joyride::actors {
namespace {

// One for the process, so that `fork` can take it and the child never finds it held.
std::mutex directory_mutex;
std::atomic<unsigned> forks;

unsigned count_forks() {
  [[maybe_unused]] static const int registered =
      ::pthread_atfork([] { directory_mutex.lock(); }, [] { directory_mutex.unlock(); },
                       [] {
                         ++forks;
                         directory_mutex.unlock();
                       });
  return forks;
}

}  // namespace

Error unknown_task(const TaskId& task) {
  return Error("unknown task \"" + policy::for_log(task.name()) + "\": it has not begun, or it has ended");
}

TaskDirectory::TaskDirectory() : forks_at_start_(count_forks()) {}

bool TaskDirectory::is_forked() const {
  return forks != forks_at_start_;
}

void TaskDirectory::begin(const TaskId& task, const TaskOptions& options,
                          const std::function<void(const std::string&)>& announce) {
  if (task.name().empty() || task.name().size() > limits::name_bytes) {
    throw Error("a task's name must have 1 to " + std::to_string(limits::name_bytes) + " bytes");
  }
  const auto workspace = workspace::real_folder(policy::join_path(options.base, options.workspace), "workspace");
  const std::lock_guard lock(directory_mutex);
  if (tasks_.size() >= limits::tasks && !tasks_.contains(task)) {
    throw Error("there are " + std::to_string(limits::tasks) + " tasks already: end some");
  }
  const auto& own = tasks_.try_emplace(task, Task{workspace}).first->second.workspace;
  if (!options.workspace.empty() && own != workspace) {
    throw Error("the task has begun in another workspace, " + policy::for_log(own));
  }
  announce(own);
}

TaskDirectory::StoppedCommands TaskDirectory::stop_commands(Task& task) {
  auto old = std::exchange(task, Task{task.workspace});
  old.stop.request_stop();
  return std::move(old.waiters);
}

void TaskDirectory::cancel(const TaskId& task, bool forget, const std::function<void(StoppedCommands)>& announce) {
  const std::lock_guard lock(directory_mutex);
  const auto found = tasks_.find(task);
  if (found == tasks_.end()) {
    throw unknown_task(task);
  }
  auto commands = is_forked() ? nullptr : stop_commands(found->second);
  if (forget) {
    tasks_.erase(found);
  }
  announce(std::move(commands));
}

std::vector<TaskDirectory::StoppedCommands> TaskDirectory::cancel_all() {
  const std::lock_guard lock(directory_mutex);
  std::vector<StoppedCommands> all;
  all.reserve(tasks_.size());
  for (auto& [id, task] : tasks_) {
    all.push_back(stop_commands(task));
  }
  return all;
}

TaskLease TaskDirectory::lease(const TaskId& task) const {
  const std::lock_guard lock(directory_mutex);
  const auto found = tasks_.find(task);
  if (found == tasks_.end()) {
    throw unknown_task(task);
  }
  return {found->second.workspace, found->second.stop.get_token(), found->second.waiters};
}

}  // namespace joyride::actors
