#include <map>

#include "bench/engine/samples.hpp"

namespace joyride::bench {

void measure_bulk_operations(const std::string& tree) {
  WarmEngine warm(tree);
  auto& engine = warm.engine;
  const auto& task = warm.status.task;
  const auto for_200_names = [](auto&& work) {
    return time_of([&] {
      for (int name = 0; name < 200; ++name) {
        work(std::to_string(name));
      }
    });
  };
  std::map<std::string, std::vector<double>> times;
  for (auto generation = Generation{1}; times["flush"].size() < 21;) {
    times["insert"].push_back(for_200_names([&](const std::string& name) {
      static_cast<void>(engine.store(TaskEntry{task, generation, name, std::string(1000, '.')}).get());
    }));
    times["lookup"].push_back(for_200_names([&](const std::string& name) {
      std::get<Hit<std::string>>(engine.lookup(TaskEntryQuery{task, name}).get());
    }));
    times["stats"].push_back(time_of([&] { engine.report().get(); }));
    times["bug"].push_back(time_of([&] { bug_snapshot(engine.report().get()); }));
    times["decide"].push_back(time_of([&] {
      engine.lookup(warm.status).get();
      engine.lookup(SearchQuery{task, "needle"}).get();
    }));
    times["flush"].push_back(time_of([&] { generation = engine.flush_task(task).get(); }));
  }
  print_row("200 inserts, one after another", percentile(times["insert"], 0.5), 50'000, "µs");
  print_row("200 lookups, one after another", percentile(times["lookup"], 0.5), 5'000, "µs");
  print_row("Report", percentile(times["stats"], 0.5), 2'000, "µs");
  print_row("Bug snapshot", percentile(times["bug"], 0.5), 10'000, "µs");
  print_row("Flush of a task with 200 entries", percentile(times["flush"], 0.5), 50'000, "µs");
  print_row("A command's and a search's miss", percentile(times["decide"], 0.5), 20'000, "µs");
}

}  // namespace joyride::bench
