// The choice of moves, and the moves that end generations.
#include "tests/stress/player.hpp"

#include <algorithm>
#include <gsl/util>
#include <numeric>
#include <utility>

namespace joyride::stress {

Player::Move Player::pick_move() {
  struct Row {
    Move move;
    std::uint64_t weight;
  };
  static constexpr auto rows = std::to_array<Row>({
      {&Player::look_up_command, 1200},
      {&Player::look_up_check, 400},
      {&Player::look_up_search, 1800},
      {&Player::look_up_metadata, 1200},
      {&Player::look_up_entry, 1800},
      {&Player::prepare_entry, 500},
      {&Player::prepare_artifact, 600},
      {&Player::store_held, 2500},
      {&Player::run_read_only, 8},
      {&Player::run_check, 6},
      {&Player::search_text, 150},
      {&Player::search_names, 150},
      {&Player::edit, 20},
      {&Player::bump, 60},
      {&Player::cancel, 120},
      {&Player::end_and_begin, 20},
      {&Player::flush_workspace, 4},
      {&Player::trim, 4},
      {&Player::check_budgets, 20},
  });
  static constexpr auto total =
      std::accumulate(rows.begin(), rows.end(), 0UL, [](auto sum, const Row& row) { return sum + row.weight; });
  const auto* row = rows.begin();
  for (auto left = below(total); left >= row->weight; ++row) {
    left -= row->weight;
  }
  return row->move;
}

void Player::step() {
  // It stays with a task for a while, so that results are asked for again. Other threads visit that task too.
  if (task_ == nullptr || below(40) == 0) {
    task_ = &round_.tasks[below(round_.tasks.size())];
  }
  next_moment();
  const auto absences = task_->absences.view();
  try {
    auto move = pick_move();
    (this->*(move == &Player::store_held && held_.empty() ? &Player::look_up_entry : move))(*task_);
  } catch (const Error& error) {
    const bool was_absent = task_->absences.overlapped(absences) || round_.shutdown.overlapped({});
    const std::string_view cause = error.what();
    if (cause != "the search was cancelled" && !(was_absent && cause.starts_with("unknown task"))) {
      violation("a good request was refused", error.what());
    }
  }
}

void Player::edit(ModelTask& task) {
  // The lookups stand close on either side, since only a drain can bring the edit in time for the second.
  look_up_search(task);
  while (!held_.empty()) {
    store_held(task);
  }
  task.tree.edit(below(2) == 0 ? Part::text : parts.at(below(parts.size())), below(4) != 0);
  look_up_search(task);
  ++tally_["edits"];
}

void Player::bump(ModelTask& task) {
  const auto began = task.generations.begin();
  engine_.bump_generation(task.id).get();
  task.generations.finish(round_.shutdown.overlapped({}) ? 0 : began);
}

void Player::expect_flushed(const std::vector<ModelTask*>& tasks, const std::function<void()>& flush) {
  struct Due {
    ModelTask* task;
    History::View absences;
    std::vector<CleanupCount> artifacts;
    Moment began;
  };
  std::vector<Due> all;
  for (auto* task : tasks) {
    const std::lock_guard lock(task->mutex);
    all.push_back({task, task->absences.view(), std::exchange(task->artifacts, {}), task->generations.begin()});
  }
  flush();
  // A flush that meets a shutdown or the end of its task leaves the work to that.
  if (round_.shutdown.overlapped({})) {
    return;
  }
  for (const auto& [task, absences, artifacts, began] : all) {
    task->generations.finish(began);
    if (!task->absences.overlapped(absences) && std::ranges::any_of(artifacts, [](auto runs) { return *runs == 0; })) {
      violation("a cleanup had not run when its flush returned", task->id.name());
    }
  }
  ++tally_["flushes"];
}

void Player::cancel(ModelTask& task) {
  expect_flushed({&task}, [&] { (below(2) == 0 ? engine_.cancel_task(task.id) : engine_.flush_task(task.id)).get(); });
}

void Player::end_and_begin(ModelTask& task) {
  const auto left = task.absences.begin();
  const auto come_back = gsl::finally([&] {
    engine_.begin_task(task.id, {task.tree.root()}).get();
    task.absences.finish(left);
  });
  expect_flushed({&task}, [&] { engine_.end_task(task.id).get(); });
}

void Player::flush_workspace(ModelTask& task) {
  std::vector<ModelTask*> neighbours;
  for (auto& other : round_.tasks) {
    if (&other.tree == &task.tree) {
      neighbours.push_back(&other);
    }
  }
  expect_flushed(neighbours, [&] { engine_.flush_workspace(task.tree.root()).get(); });
}

void Player::trim(ModelTask& /*task*/) {
  engine_.trim(below(2) == 0 ? Trim::expired : Trim::emergency).get();
}

void Player::check_budgets(ModelTask& /*task*/) {
  const auto report = engine_.report().get();
  const auto& budgets = report.budgets;
  const auto kind_is_over = [&](CacheKind kind) { return report.per_kind[kind].bytes > budgets.per_kind[kind]; };
  const auto task_is_over = [&](const auto& each) { return each.second.bytes > budgets.per_task; };
  if (report.total.bytes > budgets.total || std::ranges::any_of(cache_kinds, kind_is_over) ||
      std::ranges::any_of(report.per_task, task_is_over) ||
      report.per_kind[CacheKind::scratch_artifact].entries > budgets.artifact_count) {
    violation("a budget was exceeded", health_line(report));
  }
  if (report.last_failure && report.last_failure != "a request missed its deadline") {
    violation("the engine failed", *report.last_failure);
  }
  ++tally_["reports"];
}

void Player::shut_down() {
  const auto began = round_.shutdown.begin();
  const auto admitted = round_.admitted_artifacts.load();
  engine_.shut_down().get();
  round_.shutdown.finish(began);
  if (round_.cleanups < admitted) {
    violation("a cleanup had not run when its flush returned", "at the shutdown");
  }
}

}  // namespace joyride::stress
