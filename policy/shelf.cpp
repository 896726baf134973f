#include "policy/shelf.hpp"

#include <algorithm>
#include <utility>

namespace joyride::policy {
namespace {

/// Reuses the node, so it cannot fail.
template <class Index>
void move_within(Index& index, const typename Index::key_type& from, const typename Index::key_type& to) {
  auto node = index.extract(from);
  node.key() = to;
  index.insert(std::move(node));
}

}  // namespace

void Shelf::insert(SharedEntry entry, std::shared_ptr<const Charge> charge) {
  const auto event = ++events_;
  places_.emplace(entry, Place{event, event, std::move(charge)});
  try {
    by_key_[{entry->stamp.task, entry->key.digest.bytes, event}] = entry;
    by_expiry_[{entry->expires_at, event}] = entry;
    by_use_[{entry->cost.safety, event}] = entry;
    by_task_and_use_[{entry->stamp.task, entry->cost.safety, event}] = entry;
  } catch (...) {
    remove(entry);
    throw;
  }
}

void Shelf::remove(const SharedEntry& entry) noexcept {
  const auto node = places_.extract(entry);
  if (node) {
    const auto& place = node.mapped();
    by_key_.erase({entry->stamp.task, entry->key.digest.bytes, place.inserted});
    by_expiry_.erase({entry->expires_at, place.inserted});
    by_use_.erase({entry->cost.safety, place.used});
    by_task_and_use_.erase({entry->stamp.task, entry->cost.safety, place.used});
  }
}

bool Shelf::touch(const SharedEntry& entry) noexcept {
  const auto found = places_.find(entry);
  if (found == places_.end()) {
    return false;
  }
  const auto last = std::exchange(found->second.used, ++events_);
  const auto safety = entry->cost.safety;
  move_within(by_use_, {safety, last}, {safety, events_});
  move_within(by_task_and_use_, {entry->stamp.task, safety, last}, {entry->stamp.task, safety, events_});
  return true;
}

std::vector<SharedEntry> Shelf::versions(TaskSerial task, const Key& key) const {
  std::vector<SharedEntry> found;
  for (auto each = by_key_.lower_bound({task, key.digest.bytes, 0});
       each != by_key_.end() && each->second->stamp.task == task && each->second->key.digest == key.digest; ++each) {
    found.push_back(each->second);
  }
  std::ranges::reverse(found);
  return found;
}

std::vector<SharedEntry> Shelf::entries_of(TaskSerial task) const {
  std::vector<SharedEntry> found;
  for (auto each = by_key_.lower_bound({task, {}, 0}); each != by_key_.end() && each->second->stamp.task == task;
       ++each) {
    found.push_back(each->second);
  }
  std::ranges::sort(found, std::greater{}, [&](const SharedEntry& entry) { return places_.at(entry).inserted; });
  return found;
}

SharedEntry Shelf::first_to_expire() const {
  return by_expiry_.empty() ? nullptr : by_expiry_.begin()->second;
}

SharedEntry Shelf::first_to_evict() const {
  return by_use_.empty() ? nullptr : by_use_.begin()->second;
}

SharedEntry Shelf::first_to_evict(TaskSerial task) const {
  const auto first = by_task_and_use_.lower_bound({task, safety_classes.front(), 0});
  return first != by_task_and_use_.end() && first->second->stamp.task == task ? first->second : nullptr;
}

SharedEntry Shelf::any_older_than(TaskSerial task, Generation generation) const {
  // An old generation is never used again, so its entries lead each class.
  for (const auto safety : safety_classes) {
    const auto first = by_task_and_use_.lower_bound({task, safety, 0});
    if (first != by_task_and_use_.end() && first->second->stamp.task == task &&
        first->second->stamp.generation < generation) {
      return first->second;
    }
  }
  return nullptr;
}

}  // namespace joyride::policy
