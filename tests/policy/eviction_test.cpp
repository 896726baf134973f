#include <algorithm>
#include <catch2/catch.hpp>
#include <random>

#include "policy/shelf.hpp"

namespace joyride::policy {

TEST_CASE("a shelf evicts by class and then by last use, as a plain list does, and its account adds up") {
  std::mt19937 random(GENERATE(1, 2, 3));
  const auto total = std::make_shared<Account>();
  Shelf shelf;
  std::vector<SharedEntry> by_last_use;
  const auto first_of = [&](const auto& entries) -> SharedEntry {
    const auto first = std::ranges::min_element(entries, {}, [](const auto& entry) { return entry->cost.safety; });
    return first == entries.end() ? nullptr : *first;
  };
  for (int step = 0; step < 1500; ++step) {
    const TaskSerial task{random() % 3};
    if (const auto choice = random() % 5; choice < 2 || by_last_use.empty()) {
      const Cost cost{CacheKind::task_local, safety_classes.at(random() % 4), 1 + random() % 100};
      by_last_use.push_back(std::make_shared<Entry>(Entry{make_key(KeySpace::task_local, step), {task}, cost}));
      shelf.insert(by_last_use.back(), std::make_shared<Charge>(cost, total, std::make_shared<Account>()));
    } else {
      const auto entry = by_last_use.at(random() % by_last_use.size());
      std::erase(by_last_use, entry);
      if (choice == 2) {
        REQUIRE(shelf.touch(entry));
        by_last_use.push_back(entry);
      } else {
        shelf.remove(entry);
        REQUIRE_FALSE(shelf.touch(entry));
      }
    }
    auto of_task = by_last_use;
    std::erase_if(of_task, [&](const auto& entry) { return entry->stamp.task != task; });
    REQUIRE(shelf.first_to_evict() == first_of(by_last_use));
    REQUIRE(shelf.first_to_evict(task) == first_of(of_task));
    std::uint64_t bytes = 0;
    for (const auto& entry : by_last_use) {
      bytes += entry->cost.bytes;
    }
    REQUIRE(total->usage().bytes == ByteCount{bytes});
  }
}

TEST_CASE("pressure on the total takes the least safe class, from whichever kind holds it") {
  const auto total = std::make_shared<Account>();
  const auto other = std::make_shared<Account>();
  const Charge results({CacheKind::workspace_index, Safety::workspace, 700}, total, other);
  const Charge failure({CacheKind::verification, Safety::sensitive, 200}, total, other);
  const Budgets budgets{.total = ByteCount{1000}};

  CHECK_FALSE(make_room(budgets, *total, {}, {CacheKind::hot_execution, Safety::machine, 100}));
  const auto eviction = make_room(budgets, *total, {}, {CacheKind::hot_execution, Safety::machine, 150}).value();
  CHECK(eviction.reason == Reason::trim_pressure);
  CHECK(eviction.kind == CacheKind::verification);
  CHECK(eviction.bytes == 50);
}

}  // namespace joyride::policy
