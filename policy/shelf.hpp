#pragma once

#include <map>
#include <memory>
#include <tuple>
#include <vector>

#include "policy/entry.hpp"

namespace joyride::policy {

/// The entries of one kind, in the orders that lookups, expiry and eviction need.
class Shelf {
 public:
  /// Changes nothing if it throws.
  void insert(SharedEntry entry, std::shared_ptr<const Charge> charge);
  /// Gives the entry's charge back.
  void remove(const SharedEntry& entry) noexcept;
  /// Counts as a use. False if the entry is gone.
  bool touch(const SharedEntry& entry) noexcept;

  /// Newest first.
  std::vector<SharedEntry> versions(TaskSerial task, const Key& key) const;
  std::vector<SharedEntry> entries_of(TaskSerial task) const;

  // Each of these is null if there is none.
  SharedEntry first_to_expire() const;
  SharedEntry first_to_evict() const;
  SharedEntry first_to_evict(TaskSerial task) const;
  SharedEntry any_older_than(TaskSerial task, Generation generation) const;

 private:
  struct Place {
    std::uint64_t inserted;
    std::uint64_t used;
    std::shared_ptr<const Charge> charge;
  };

  using KeyBytes = decltype(Digest::bytes);

  std::map<SharedEntry, Place> places_;
  std::map<std::tuple<TaskSerial, KeyBytes, std::uint64_t>, SharedEntry> by_key_;
  std::map<std::tuple<Time, std::uint64_t>, SharedEntry> by_expiry_;
  std::map<std::tuple<Safety, std::uint64_t>, SharedEntry> by_use_;
  std::map<std::tuple<TaskSerial, Safety, std::uint64_t>, SharedEntry> by_task_and_use_;
  std::uint64_t events_ = 0;
};

}  // namespace joyride::policy
