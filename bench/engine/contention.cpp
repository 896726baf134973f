#include <atomic>
#include <future>
#include <thread>

#include "bench/engine/samples.hpp"

namespace joyride::bench {
namespace {

/// The p99 of hits for as long as the other work lasts.
double p99_during(WarmEngine& warm, auto&& work) {
  std::vector<double> samples;
  auto other = std::async(std::launch::async, work);
  do {
    std::this_thread::sleep_for(std::chrono::microseconds(100));
    samples.push_back(time_of([&] { warm.hit(); }));
  } while (other.wait_for(std::chrono::seconds(0)) != std::future_status::ready);
  other.get();
  return percentile(samples, 0.99);
}

double p99_during_flush(const std::string& tree) {
  Config config;
  config.budgets.total = config.budgets.per_task = config.budgets.per_kind[CacheKind::hot_execution] = mebibytes(512);
  WarmEngine warm(tree, config);
  const TaskId other("other");
  warm.engine.begin_task(other, {tree}).get();
  // Commands, so that the flush keeps the very actor busy that the lookups need.
  for (int entry = 0; entry < 100'000; ++entry) {
    auto miss = std::get<1>(warm.engine.lookup(Command{other, "cat " + std::to_string(entry)}).get());
    static_cast<void>(warm.engine.store(std::move(miss.ticket.value()), {}).get());
  }
  return p99_during(warm, [&] { warm.engine.flush_task(other).get(); });
}

void measure_beside_searches(const std::string& tree) {
  WarmEngine warm(tree);
  const auto grep = [&](const char* pattern, ScanCaching cache) {
    warm.engine.grep({.pattern = pattern, .scan = {.cache = cache, .workspace = tree}}).get();
  };
  const auto grep_everything = [&] { grep("[A-Z]{12}[0-9]{4}", ScanCaching::off); };
  const auto build_index = [&] {
    grep("vfs_fallocate", ScanCaching::live);
    while (!warm.engine.scan_status(tree).get().index_ready) {
      std::this_thread::sleep_for(std::chrono::milliseconds(50));
    }
  };
  print_row("p99 of hits while another task greps all of Linux", p99_during(warm, grep_everything), 1000, "µs");
  print_row("p99 of hits while the index of Linux is built", p99_during(warm, build_index), 1000, "µs");
}

double lookups_a_second(const std::string& tree) {
  constexpr int threads = 16;
  constexpr int lookups_each = 10'000;
  WarmEngine warm(tree);
  std::vector<Command> commands;
  for (int thread = 0; thread < threads; ++thread) {
    commands.push_back({TaskId(std::to_string(thread)), "git status"});
    warm.engine.begin_task(commands.back().task, {tree}).get();
    warm.engine.execute(commands.back()).get();
  }
  const auto microseconds = time_of([&] {
    std::vector<std::jthread> all;
    std::ranges::transform(commands, std::back_inserter(all), [&](const Command& command) {
      return std::jthread([&] { sample(lookups_each, [&] { std::get<0>(warm.engine.lookup(command).get()); }); });
    });
  });
  return threads * lookups_each / microseconds * 1e6;
}

}  // namespace

void measure_contention(const std::string& small_tree, const std::string& large_tree) {
  print_row("`git status` hits a second, 16 threads with a task each", lookups_a_second(large_tree), 75'000, "",
            Bound::at_least);
  print_row("p99 of hits while another task flushes 100,000 entries", p99_during_flush(small_tree), 1000, "µs");
  measure_beside_searches(large_tree);
}

}  // namespace joyride::bench
