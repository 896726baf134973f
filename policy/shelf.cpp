#include "policy/shelf.hpp"

#include <algorithm>
#include <utility>

namespace joyride::policy {
namespace {

/// Makes the entry the most recently used. It reuses the node, so it cannot fail.
template <class Index>
void renumber(Index& index, typename Index::iterator& place, std::uint64_t event) {
  auto node = index.extract(place);
  std::get<std::uint64_t>(node.key()) = event;
  place = index.insert(std::move(node)).position;
}

template <class Index>
void erase_if_placed(Index& index, typename Index::iterator place) {
  if (place != index.end()) {
    index.erase(place);
  }
}

}  // namespace

void Shelf::insert(SharedEntry entry, std::shared_ptr<const Charge> charge) {
  const auto event = ++events_;
  const Place nowhere{event, std::move(charge), by_key_.end(), by_expiry_.end(), by_use_.end(), by_task_and_use_.end()};
  auto& place = places_.emplace(entry, nowhere).first->second;
  try {
    place.by_key = by_key_.insert({{entry->stamp.task, entry->key.digest.bytes, event}, entry}).first;
    place.by_expiry = by_expiry_.insert({{entry->expires_at, event}, entry}).first;
    place.by_use = by_use_.insert({{entry->cost.safety, event}, entry}).first;
    place.by_task_and_use = by_task_and_use_.insert({{entry->stamp.task, entry->cost.safety, event}, entry}).first;
  } catch (...) {
    remove(entry);
    throw;
  }
}

void Shelf::remove(const SharedEntry& entry) noexcept {
  const auto node = places_.extract(entry);
  if (node) {
    const auto& place = node.mapped();
    erase_if_placed(by_key_, place.by_key);
    erase_if_placed(by_expiry_, place.by_expiry);
    erase_if_placed(by_use_, place.by_use);
    erase_if_placed(by_task_and_use_, place.by_task_and_use);
  }
}

bool Shelf::touch(const SharedEntry& entry) noexcept {
  const auto found = places_.find(entry);
  if (found == places_.end()) {
    return false;
  }
  renumber(by_use_, found->second.by_use, ++events_);
  renumber(by_task_and_use_, found->second.by_task_and_use, events_);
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
