// Engine::open_session: the socket for clients that no `execute` has started.
#include <algorithm>

#include "actors/core.hpp"
#include "joyride/engine.hpp"
#include "policy/paths.hpp"
#include "workspace/real_path.hpp"

namespace joyride {
namespace {

std::optional<TaskId> task_in_session(actors::Core& core, const std::vector<std::string>& roots,
                                      const policy::RunRequest& request) {
  const auto root = std::ranges::find_if(roots, [&](auto& folder) { return policy::is_within(request.cwd, folder); });
  if (root == roots.end()) {
    return std::nullopt;
  }
  // A task lives in one workspace.
  const TaskId task((request.task.empty() ? "session" : request.task) + (root == roots.begin() ? "" : "@" + *root));
  try {
    return core.tasks().lease(task).workspace == *root ? std::optional(task) : std::nullopt;
  } catch (const Error&) {
    core.begin_task(task, {.workspace = *root}).get();
    return task;
  }
}

}  // namespace

Pending<std::string> Engine::open_session(const std::vector<std::string>& workspaces) {
  return core_->ask<std::string>([&](const messages::Reply<std::string>& reply) {
    if (!core_->has_actors()) {
      throw Error("the engine has shut down");
    }
    std::vector<std::string> roots;
    roots.reserve(workspaces.size());
    for (const auto& folder : workspaces) {
      roots.push_back(workspace::real_folder(folder, "workspace"));
    }
    core_->runners().route_sessions([owner = core_->weak_from_this(), roots](const policy::RunRequest& request) {
      const auto core = owner.lock();
      return core ? task_in_session(*core, roots, request) : std::nullopt;
    });
    reply->give(core_->runners().socket_path(*core_));
  });
}

}  // namespace joyride
