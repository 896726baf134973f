#include <malloc.h>

#include <ctime>
#include <optional>
#include <thread>

#include "bench/engine/samples.hpp"

namespace joyride::bench {
namespace {

double heap_mebibytes() {
  const auto heap = ::mallinfo2();
  return static_cast<double>(heap.uordblks + heap.hblkhd) / (1 << 20);
}

/// Pushes ten times the total budget through the cache, and returns the most that the heap grew.
double heap_under_pressure(const std::string& tree, std::size_t value_bytes) {
  Config config;
  config.budgets.per_kind[CacheKind::task_local] = config.budgets.total;
  WarmEngine warm(tree, config);
  const auto before = heap_mebibytes();
  double most = 0;
  const auto count = 10 * static_cast<std::size_t>(config.budgets.total) / (value_bytes + 1024);
  for (std::size_t entry = 0; entry < count; ++entry) {
    const TaskId task(std::to_string(entry % 8));
    if (entry < 8) {
      warm.engine.begin_task(task, {tree}).get();
    }
    static_cast<void>(
        warm.engine.store(TaskEntry{task, Generation{1}, std::to_string(entry), std::string(value_bytes, '.')}).get());
    if (entry % (count / 50) == 0) {
      most = std::max(most, heap_mebibytes() - before);
    }
  }
  return most;
}

}  // namespace

void measure_footprint(const std::string& large_tree) {
  std::vector<double> starts;
  for (int run = 0; run < 21; ++run) {
    std::optional<Engine> engine;
    starts.push_back(time_of([&] { engine.emplace().report().get(); }));
  }
  print_row("Start, to the first answer", percentile(starts, 0.5), 5000, "µs");
  {
    const auto before = heap_mebibytes();
    const WarmEngine warm(large_tree);
    print_row("Heap of the change feed, Linux", heap_mebibytes() - before, 15, "MiB");
    std::this_thread::sleep_for(std::chrono::milliseconds(100));
    const auto cpu = std::clock();
    std::this_thread::sleep_for(std::chrono::seconds(2));
    print_row("CPU in 2 idle seconds, with the measuring", static_cast<double>(std::clock() - cpu), 200, "µs");
  }
  print_row("Heap after 10 budgets of 100-byte entries", heap_under_pressure(large_tree, 100), 40, "MiB");
  print_row("Heap after 10 budgets of 100 KB entries", heap_under_pressure(large_tree, 100'000), 40, "MiB");
}

}  // namespace joyride::bench
