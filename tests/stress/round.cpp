#include "tests/stress/round.hpp"

namespace joyride::stress {

Round::Round(std::span<EditedTree> trees, Duration request_deadline) {
  using namespace std::chrono_literals;
  Config config;
  // Small enough that every budget is pressed.
  config.budgets.total = kibibytes(768);
  config.budgets.per_task = kibibytes(48);
  config.budgets.per_kind.values.fill(kibibytes(256));
  config.budgets.artifact_count = 24;
  config.runners = {{"check-note"}};
  config.request_deadline = request_deadline;
  config.cleanup_deadline = 10min;
  // Entries expire and sweeps come round after so many operations, however fast the machine is.
  config.clock = [] { return Time(10ms * latest_moment()); };
  engine.emplace(config);
  for (std::size_t number = 0; number < task_count; ++number) {
    const auto& task = tasks.emplace_back(TaskId("task-" + std::to_string(number)), trees[number % trees.size()]);
    engine->begin_task(task.id, {task.tree.root()}).get();
  }
}

}  // namespace joyride::stress
