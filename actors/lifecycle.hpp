#pragma once

#include <deque>
#include <map>

#include "actors/context.hpp"

namespace joyride::actors {

/// Every insert and every retirement passes through here and then into the same mailbox, so a cache never sees an
/// entry after the end of its generation.
class Lifecycle {
 public:
  using Messages = ToLifecycle;

  explicit Lifecycle(Context& context) : context_(context) {}

  void handle(BeginTask& message);
  void handle(AdvanceTask& message);
  void handle(MarkStale& message);
  void handle(FlushWorkspace& message);
  void handle(ShutDown& message);
  void handle(StartLookup& message);
  void handle(ReplaceEntry& message);
  void handle(StartStore& message);
  void handle(Admit& message);
  void handle(Evicted& message);
  void handle(StartTrim& message);
  void handle(FillReport& message);
  void recover();

 private:
  struct Task {
    std::string workspace;
    bool watched;
    policy::Stamp stamp;
    std::shared_ptr<policy::Account> account = std::make_shared<policy::Account>();
  };

  /// Null, with the request refused, if the task has ended.
  Task* find_task(const TaskId& id, const auto& reply);
  /// Null if the write is late.
  Task* owner_of(const Deposit& deposit);
  /// Answers once the work that `start` hands out is done. If `start` throws, the answer is never given.
  void acknowledge(const std::function<void()>& answer, const std::function<void(const Acknowledgement&)>& start);
  void advance(const TaskId& id, Task& task, OldEntries old_entries, const Acknowledgement& acknowledgement);
  void admit_waiting();
  void evict(const policy::Eviction& eviction, policy::TaskSerial task);

  Context& context_;
  std::map<TaskId, Task> tasks_;
  /// A name that is used again goes on counting, so that a late write to its earlier task is still late.
  std::map<TaskId, Generation> ended_;
  /// Past that of every name that has been dropped from those.
  Generation first_generation_{1};
  bool closed_ = false;
  std::shared_ptr<policy::Account> total_ = std::make_shared<policy::Account>();
  /// Stores wait here for room, so no budget is ever exceeded.
  std::deque<SharedDeposit> waiting_;
  std::vector<Acknowledgement> emergencies_;
  /// Lives while a cache is making room. The message that says it has done so could be lost.
  std::weak_ptr<void> eviction_;
};

}  // namespace joyride::actors
