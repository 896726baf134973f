#include "actors/live_view.hpp"

#include "workspace/git_index_reader.hpp"

namespace joyride::actors {
namespace {

constexpr auto sweep_interval = std::chrono::seconds(30);
constexpr auto blind_spot_retry_interval = std::chrono::seconds(1);

}  // namespace

void LiveView::when_current(const std::string& workspace, const policy::FeedMark& mark, Proceed proceed) {
  if (context_.take_lost_job()) {
    start_over();
  }
  start_upkeep();
  workspaces_.check_roots(workspace, mark);
  catch_up();
  const auto wait = [&] {
    waiting_.emplace_back(
        [this, workspace, mark, proceed = std::move(proceed)] { when_current(workspace, mark, proceed); });
  };
  const auto coverage = workspaces_.coverage(workspace, mark);
  if (coverage.settling && is_patient_with(workspace)) {
    return wait();
  }
  if (!coverage.complete()) {
    return proceed(policy::Cause{Reason::unwatched, coverage.obstacle.value_or(workspace::still_settling)});
  }
  const auto* repository =
      mark.inputs.has(policy::Input::git_index) ? workspaces_.find_repository(workspace, mark.root) : nullptr;
  if (repository != nullptr && !repository->has_current_index()) {
    read_index(workspace, *repository);
    return wait();
  }
  if (repository != nullptr && !repository->index()) {
    return proceed(policy::Cause{Reason::unprovable_input, "git's index is split or unreadable"});
  }
  proceed(std::nullopt);
}

// Requests set these off, so an idle cache does nothing.
void LiveView::start_upkeep() {
  const auto now = context_.now();
  if (now - last_sweep_.value_or(now) >= sweep_interval) {
    workspaces_.feed().sweep();
    last_sweep_ = now;
  }
  last_sweep_ = last_sweep_.value_or(now);
  if (now - last_retry_ >= blind_spot_retry_interval) {
    workspaces_.feed().retry_blind_spots();
    last_retry_ = now;
  }
}

void LiveView::catch_up() {
  if (auto changes = workspaces_.catch_up(); !changes.empty()) {
    context_.to_scanner(FilesChanged{std::move(changes)});
  }
  auto& feed = workspaces_.feed();
  for (auto& order : feed.take_walks()) {
    context_.run_blocking([order = std::move(order)](Context& context) {
      context.to_snapshot(Walked{std::make_shared<workspace::WalkResult>(workspace::walk(order, context.closing()))});
    });
  }
  if (!(alarm_ && alarm_->is_set()) && feed.inotify()) {
    alarm_.emplace(feed.inotify(), [&context = context_] {
      try {
        context.to_snapshot(FeedHasEvents{});
      } catch (...) {
        context.report_exception();
      }
    });
  }
}

// Patience runs from the first request that had to wait, so a workspace that never settles delays only that one.
bool LiveView::is_patient_with(const std::string& workspace) {
  const auto now = std::chrono::steady_clock::now();
  const auto patience = context_.config().watch_patience;
  const auto [until, is_first] = patient_until_.try_emplace(workspace, now + patience);
  if (is_first) {
    context_.after(patience, [&context = context_] { context.to_snapshot(PatienceOver{}); });
  }
  return is_first || now < until->second;
}

void LiveView::finish_walk(workspace::WalkResult result) {
  workspaces_.feed().finish(std::move(result));
  catch_up();
  retry_waiting();
  if (!workspaces_.feed().is_walking()) {
    patient_until_.clear();
  }
}

void LiveView::read_index(const std::string& workspace, const workspace::Repository& repository) {
  if (indexes_being_read_.emplace(workspace, repository.location().worktree).second) {
    context_.run_blocking(
        [workspace, location = repository.location(), writes = repository.index_writes()](Context& context) {
          context.to_snapshot(IndexRead{workspace, location, workspace::read_index(location), writes});
        });
  }
}

void LiveView::finish_index(IndexRead& read) {
  auto* repository = workspaces_.find_repository(read.workspace, read.location.worktree);
  if (indexes_being_read_.erase({read.workspace, read.location.worktree}) > 0 && repository != nullptr) {
    repository->set_index(std::move(read.index), read.writes, workspace::WatchedWorkspaces::next_tick());
  }
  retry_waiting();
}

void LiveView::retry_waiting() {
  for (const auto& retry : std::exchange(waiting_, {})) {
    retry();
  }
}

void LiveView::start_over() {
  alarm_.reset();
  waiting_.clear();
  patient_until_.clear();
  indexes_being_read_.clear();
  workspaces_.start_over();
}

}  // namespace joyride::actors
