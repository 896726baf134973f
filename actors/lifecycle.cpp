#include "actors/lifecycle.hpp"

#include <algorithm>
#include <ranges>

#include "actors/outcomes.hpp"
#include "actors/task_directory.hpp"
#include "joyride/limits.hpp"
#include "policy/secrets.hpp"
#include "policy/switches.hpp"

namespace joyride::actors {
namespace {

policy::TaskSerial next_task_serial() {
  static std::atomic<std::uint64_t> last;
  return policy::TaskSerial{++last};
}

Generation generation_after(Generation generation) {
  return Generation{static_cast<std::uint64_t>(generation) + 1};
}

std::function<void()> saying_done(Reply<Done> reply) {
  return [reply = std::move(reply)] {
    if (reply) {
      reply->give({});
    }
  };
}

}  // namespace

Lifecycle::Task* Lifecycle::find_task(const TaskId& id, const auto& reply) {
  const auto found = tasks_.find(id);
  if (found == tasks_.end()) {
    reply->refuse(std::make_exception_ptr(unknown_task(id)));
    return nullptr;
  }
  return &found->second;
}

void Lifecycle::handle(BeginTask& message) {
  if (closed_) {
    message.reply->give(Generation{1});
    return;
  }
  const auto [found, is_new] =
      tasks_.try_emplace(message.task, Task{message.workspace, message.watch, {next_task_serial(), first_generation_}});
  auto& stamp = found->second.stamp;
  stamp.approval_boundary = message.approval_boundary;
  if (const auto earlier = ended_.extract(message.task)) {
    stamp.generation = earlier.mapped();
  }
  auto answer = on_release([reply = message.reply, generation = stamp.generation] { reply->give(generation); });
  if (is_new && message.watch) {
    context_.to_snapshot(RetainWorkspace{message.workspace, std::move(answer)});
  }
}

void Lifecycle::acknowledge(const std::function<void()>& answer,
                            const std::function<void(const Acknowledgement&)>& start) {
  const auto handed_out = std::make_shared<bool>(false);
  const auto finish = [handed_out, answer] {
    if (*handed_out) {
      answer();
    }
  };
  auto finished = on_release(finish);
  auto started = on_release([context = context_.shared_from_this(), finished, finish, handed_out] {
    if (*handed_out && finished.use_count() > 1) {
      context->after(context->config().cleanup_deadline, finish);
    }
  });
  const Acknowledgement acknowledgement{std::move(started), std::move(finished)};
  start(acknowledgement);
  *handed_out = true;
}

void Lifecycle::advance(const TaskId& id, Task& task, OldEntries old_entries, const Acknowledgement& acknowledgement) {
  task.stamp.generation = generation_after(task.stamp.generation);
  for (const auto kind : cache_kinds) {
    context_.to_cache(kind, Retire{task.stamp.task, task.stamp.generation, old_entries, acknowledgement});
  }
  if (old_entries != OldEntries::leave_stale) {
    record_upkeep(context_, {Reason::task_flush}, id);
  }
  if (old_entries == OldEntries::remove_with_task && task.watched) {
    context_.to_snapshot(ReleaseWorkspace{task.workspace});
  }
}

void Lifecycle::handle(AdvanceTask& message) {
  if (closed_) {
    message.reply->give(Generation{1});
  } else if (auto* task = find_task(message.task, message.reply)) {
    const auto answer = [reply = message.reply, next = generation_after(task->stamp.generation)] { reply->give(next); };
    acknowledge(answer, [&](const Acknowledgement& acknowledgement) {
      advance(message.task, *task, message.old_entries, acknowledgement);
      if (const auto commands = std::move(message.commands)) {
        commands->push_back(acknowledgement.cleanups_finished);
      }
    });
    if (message.old_entries == OldEntries::remove_with_task) {
      if (ended_.size() >= limits::tasks) {
        first_generation_ = std::max(first_generation_, std::ranges::max(ended_ | std::views::values));
        ended_.clear();
      }
      ended_[message.task] = tasks_.extract(message.task).mapped().stamp.generation;
    }
  }
}

void Lifecycle::handle(MarkStale& message) {
  if (auto* task = find_task(message.task, message.reply)) {
    ++task->stamp.stale_marks;
    message.reply->give({});
  }
}

void Lifecycle::handle(FlushWorkspace& message) {
  acknowledge(saying_done(message.reply), [&](const Acknowledgement& acknowledgement) {
    for (auto& [id, task] : tasks_) {
      if (task.workspace == message.workspace) {
        advance(id, task, OldEntries::remove, acknowledgement);
      }
    }
  });
  record_upkeep(context_, {Reason::workspace_flush, message.workspace});
}

void Lifecycle::handle(ShutDown& message) {
  acknowledge(saying_done(message.reply), [&](const Acknowledgement& acknowledgement) {
    for (const auto& commands : std::exchange(message.commands, {})) {
      commands->push_back(acknowledgement.cleanups_finished);
    }
    for (auto& [id, task] : tasks_) {
      advance(id, task, OldEntries::remove_with_task, acknowledgement);
    }
    tasks_.clear();
    // For the artifacts of tasks that ended earlier: their handlers may still run, or a fault may have left them.
    context_.to_cache(CacheKind::scratch_artifact, Expire{acknowledgement, true});
  });
  if (!std::exchange(closed_, true)) {
    record_upkeep(context_, {Reason::shutdown});
  }
}

void Lifecycle::handle(StartLookup& message) {
  auto& query = *message.query;
  if (closed_) {
    return answer_without_ticket(context_, query, {Reason::disabled, "the engine has shut down"});
  }
  const auto* task = find_task(query.claim.task, query.reply);
  if (task == nullptr) {
    return;
  }
  query.claim.stamp = task->stamp;
  if (task->workspace != query.claim.workspace) {
    answer_without_ticket(context_, query, {Reason::task_generation_changed});
  } else if (const auto cause = policy::switched_off(query.claim.switches, query.claim.kind)) {
    answer_without_ticket(context_, query, *cause);
  } else if (query.command) {
    context_.to_classifier(ClassifyLookup{std::move(message.query)});
  } else {
    const auto kind = query.claim.kind;
    context_.to_cache(kind, Find{std::move(message.query)});
  }
}

void Lifecycle::handle(ReplaceEntry& message) {
  const auto found = tasks_.find(message.task);
  if (found != tasks_.end() && found->second.stamp.generation == message.generation) {
    // An older value may still be waiting for room.
    const auto is_older = [&](const SharedDeposit& each) {
      return each->task == message.task && each->entry->key.digest == message.key.digest;
    };
    if (const auto older = std::ranges::find_if(waiting_, is_older); older != waiting_.end()) {
      answer_store(context_, **older, {Reason::late_write, "a newer value has come"});
      waiting_.erase(older);
    }
    context_.to_cache(CacheKind::task_local, Forget{found->second.stamp.task, message.key});
  }
}

Lifecycle::Task* Lifecycle::owner_of(const Deposit& deposit) {
  const auto found = tasks_.find(deposit.task);
  const auto& stamp = deposit.entry->stamp;
  const bool is_current = found != tasks_.end() && found->second.stamp.task == stamp.task &&
                          found->second.stamp.generation == stamp.generation;
  return is_current ? &found->second : nullptr;
}

void Lifecycle::handle(StartStore& message) {
  auto& deposit = *message.deposit;
  auto& entry = *deposit.entry;
  if (const auto found = tasks_.find(deposit.task); found != tasks_.end() && entry.stamp.task == policy::TaskSerial{}) {
    const auto generation = std::exchange(entry.stamp, found->second.stamp).generation;
    entry.stamp.generation = generation;
  }
  if (owner_of(deposit) == nullptr) {
    answer_store(context_, deposit, {Reason::late_write});
  } else if (entry.reusable && entry.proof && !entry.proof->is_traced) {
    context_.to_snapshot(Verify{std::move(message.deposit)});
  } else {
    waiting_.push_back(std::move(message.deposit));
    admit_waiting();
  }
}

void Lifecycle::handle(Admit& message) {
  waiting_.push_back(std::move(message.deposit));
  admit_waiting();
}

void Lifecycle::handle(Evicted& /*message*/) {
  admit_waiting();
}

void Lifecycle::admit_waiting() {
  const auto& budgets = context_.config().budgets;
  if (eviction_.expired() && !emergencies_.empty()) {
    if (const auto eviction = policy::relieve_emergency(budgets, *total_)) {
      return evict(*eviction, {});
    }
    // Waits for the cleanup handlers that the trim set off.
    for (auto& acknowledgement : std::exchange(emergencies_, {})) {
      context_.to_cache(CacheKind::scratch_artifact, Expire{std::move(acknowledgement)});
    }
  }
  for (; eviction_.expired() && !waiting_.empty(); waiting_.pop_front()) {
    const auto deposit = waiting_.front();
    const auto cost = deposit->entry->cost;
    const auto* task = owner_of(*deposit);
    if (task == nullptr) {
      answer_store(context_, *deposit, {Reason::late_write});
    } else if (const auto eviction = policy::make_room(budgets, *total_, *task->account, cost)) {
      return evict(*eviction, task->stamp.task);
    } else {
      context_.to_cache(cost.kind, Insert{deposit, std::make_shared<policy::Charge>(cost, total_, task->account)});
    }
  }
}

void Lifecycle::evict(const policy::Eviction& eviction, policy::TaskSerial task) {
  auto token = on_release([context = context_.shared_from_this()] { context->to_lifecycle(Evicted{}); });
  eviction_ = token;
  context_.to_cache(eviction.kind, Evict{eviction, task, std::move(token)});
}

void Lifecycle::handle(StartTrim& message) {
  acknowledge(saying_done(message.reply), [&](const Acknowledgement& acknowledgement) {
    for (const auto kind : cache_kinds) {
      context_.to_cache(kind, Expire{acknowledgement});
    }
    if (message.emergency) {
      emergencies_.push_back(acknowledgement);
      admit_waiting();
    }
  });
}

void Lifecycle::handle(FillReport& message) {
  auto& report = *message.report;
  report.total = total_->usage();
  for (const auto kind : cache_kinds) {
    report.per_kind[kind] = total_->usage(kind);
  }
  for (const auto& [id, task] : tasks_) {
    report.per_task[TaskId(policy::for_log(id.name()))] = task.account->usage();
  }
  context_.to_snapshot(std::move(message));
}

void Lifecycle::recover() {
  waiting_.clear();
  emergencies_.clear();
}

}  // namespace joyride::actors
