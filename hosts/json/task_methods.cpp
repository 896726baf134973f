#include "hosts/json/method.hpp"

namespace joyride::hosts {

std::span<const Method> task_methods() {
  static constexpr auto methods = std::to_array<Method>({
      {"task.begin", "task workspace approvalBoundary",
       [](const Call& call) {
         call.answer(call.engine.begin_task(
             call.task(),
             {call.params.get("workspace"), call.params.get("approvalBoundary"), call.service.path_from_root("")}));
       }},
      {"task.cancel", "task", [](const Call& call) { call.answer(call.engine.cancel_task(call.task())); }},
      {"task.flush", "task", [](const Call& call) { call.answer(call.engine.flush_task(call.task())); }},
      {"task.bump", "task", [](const Call& call) { call.answer(call.engine.bump_generation(call.task())); }},
      {"task.markStale", "task", [](const Call& call) { call.answer(call.engine.mark_stale(call.task())); }},
      {"task.end", "task", [](const Call& call) { call.answer(call.engine.end_task(call.task())); }},
      {"workspace.flush", "workspace",
       [](const Call& call) {
         call.answer(call.engine.flush_workspace(call.service.path_from_root(call.params.get("workspace"))));
       }},
      {"cache.trim", "emergency",
       [](const Call& call) {
         call.answer(call.engine.trim(call.params.get<bool>("emergency") ? Trim::emergency : Trim::expired));
       }},
      {"cache.shutdown", "", [](const Call& call) { call.answer(call.engine.shut_down()); }},
  });
  return methods;
}

}  // namespace joyride::hosts
