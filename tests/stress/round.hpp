#pragma once

#include <deque>
#include <mutex>
#include <span>
#include <vector>

#include "joyride/joyride.hpp"
#include "tests/stress/edited_tree.hpp"

namespace joyride::stress {

/// How often an artifact's cleanup handler has run.
using CleanupCount = std::shared_ptr<std::atomic<int>>;

struct ModelTask {
  ModelTask(TaskId name, EditedTree& workspace) : id(std::move(name)), tree(workspace) {}

  TaskId id;
  EditedTree& tree;
  /// Bumps, cancels, flushes and ends.
  History generations{};
  /// From an end until the task has begun again.
  History absences{};

  std::mutex mutex{};
  /// Admitted, and so due for cleanup at the next flush.
  std::vector<CleanupCount> artifacts{};
};

/// The life of one engine, and what the model knows of it.
struct Round {
  static constexpr std::size_t task_count = 64;

  Round(std::span<EditedTree> trees, Duration request_deadline);

  History shutdown;
  std::atomic<std::uint64_t> admitted_artifacts = 0;
  std::atomic<std::uint64_t> cleanups = 0;
  std::deque<ModelTask> tasks;
  std::optional<Engine> engine;
};

}  // namespace joyride::stress
