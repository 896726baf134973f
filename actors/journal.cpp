#include "actors/journal.hpp"

#include "policy/secrets.hpp"

namespace joyride::actors {
namespace {

constexpr std::size_t log_length = 128;
constexpr std::size_t audit_length = 16;

template <class Item>
void append_bounded(std::deque<Item>& items, Item item, std::size_t length) {
  items.push_back(std::move(item));
  if (items.size() > length) {
    items.pop_front();
  }
}

template <class Item>
std::vector<Item> with_safe_task_names(const std::deque<Item>& items) {
  std::vector<Item> copies(items.begin(), items.end());
  for (auto& item : copies) {
    item.task = TaskId(policy::for_log(item.task.name()));
  }
  return copies;
}

}  // namespace

void Journal::handle(Record& message) {
  reason_counts_[message.entry.decision.reason] += message.count;
  lookups_ += message.entry.operation == Operation::lookup ? 1 : 0;
  time_spent_ += message.spent;
  append_bounded(log_, std::move(message.entry), log_length);
  if (message.hit) {
    ++hits_;
    time_saved_ += message.hit->time_saved;
    append_bounded(recent_hits_, std::move(*message.hit), audit_length);
  }
}

void Journal::handle(Fault& message) {
  last_failure_ = std::move(message.what);
}

void Journal::handle(FillReport& message) {
  auto& report = *message.report;
  report.last_failure = last_failure_;
  if (context_.is_degraded()) {
    report.degraded_reason = last_failure_.value_or("an internal failure");
  }
  report.lookups = lookups_;
  report.hits = hits_;
  report.reason_counts = reason_counts_;
  report.time_saved = time_saved_;
  report.time_spent = time_spent_;
  report.log = with_safe_task_names(log_);
  report.recent_hits = with_safe_task_names(recent_hits_);
  message.reply->give(std::move(report));
}

}  // namespace joyride::actors
