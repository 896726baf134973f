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
  template <class... Parts>
  using Index = std::map<std::tuple<Parts..., std::uint64_t>, SharedEntry>;
  using ByKey = Index<TaskSerial, decltype(Digest::bytes)>;

  /// A flush that searched each index for each entry would take three times as long.
  struct Place {
    std::uint64_t inserted;
    std::shared_ptr<const Charge> charge;
    ByKey::iterator by_key;
    Index<Time>::iterator by_expiry;
    Index<Safety>::iterator by_use;
    Index<TaskSerial, Safety>::iterator by_task_and_use;
  };

  std::map<SharedEntry, Place> places_;
  ByKey by_key_;
  Index<Time> by_expiry_;
  Index<Safety> by_use_;
  Index<TaskSerial, Safety> by_task_and_use_;
  std::uint64_t events_ = 0;
};

}  // namespace joyride::policy
