#include <deque>
#include <filesystem>

#include "tests/faults/failing_allocator.hpp"
#include "tests/faults/fault_host.hpp"
#include "tests/faults/isolation.hpp"

namespace joyride::testing {
namespace {

using namespace std::chrono_literals;

constexpr std::int64_t for_good = 1'000'000'000;

/// Runs the scene again and again, with the failure at each of its allocations in turn, or at every `stride`th.
void fail_each_allocation(FaultHost& host, std::int64_t count, int stride, const std::function<void()>& scene,
                          const std::function<void()>& afterwards) {
  for (std::int64_t first = 1;; first += stride) {
    CAPTURE(first, count);
    {
      const AllocationFailure failure(first, count);
      scene();
    }
    host.pass(6s);
    afterwards();
    if (!AllocationFailure::has_struck()) {
      REQUIRE(first > 20);
      return;
    }
  }
}

/// False if the request came back as a failure, which is the worst that may happen to it.
template <class T>
bool succeeds(Pending<T> pending) {
  try {
    static_cast<void>(std::move(pending).get());
    return true;
  } catch (const Error&) {
    return false;
  }
}

}  // namespace

TEST_CASE("a failed allocation in a store, an eviction or a cancel loses no cleanup and runs none twice") {
  const auto count = GENERATE(1L, 3L, for_good);
  in_child_process([&] {
    std::deque<std::atomic<int>> cleanups;
    FaultHost host;
    host.config.budgets.artifact_count = 1;
    // A store whose eviction cannot report back waits for this long.
    host.config.request_deadline = 100ms;
    auto& engine = host.engine();
    auto generation = Generation{1};
    const auto store_artifact = [&] {
      auto& runs = cleanups.emplace_back(0);
      const ScratchArtifact artifact{host.task, generation, "file", "", ByteCount{1}, 1000h, [&runs] { ++runs; }};
      const bool is_stored = engine.store(artifact).get().admission == Admission::stored;
      runs += is_stored ? 0 : 1;
      return is_stored;
    };
    bool cancelled = false;
    const auto scene = [&] {
      static_cast<void>(engine.store(TaskEntry{host.task, generation, "name", "value"}).get());
      store_artifact();
      store_artifact();
      cancelled = succeeds(engine.cancel_task(host.task));
    };
    fail_each_allocation(host, count, 1, scene, [&] {
      const auto next = engine.begin_task(host.task).get();
      REQUIRE((!cancelled || next > generation));
      generation = next;
      host.pass(6s);
    });
    while (!store_artifact()) {
      host.pass(6s);
    }
    engine.shut_down().get();
    REQUIRE(std::ranges::all_of(cleanups, [](const auto& runs) { return runs == 1; }));
  });
}

TEST_CASE("a failed allocation in a lookup or in the change feed never leads to a stale hit") {
  const auto count = GENERATE(1L, for_good);
  in_child_process([&] {
    FaultHost host;
    // A lookup whose walk cannot report back waits for this long.
    host.config.request_deadline = 50ms;
    const SearchQuery search{host.task, "query"};
    int version = 0;
    const auto look_up = [&] {
      auto lookup = host.engine().lookup(search).get();
      if (const auto* hit = std::get_if<Hit<std::string>>(&lookup)) {
        REQUIRE(hit->value == std::to_string(version));
      } else if (auto& ticket = std::get<NoHit<std::string>>(lookup).ticket) {
        static_cast<void>(host.engine().store(std::move(*ticket), std::to_string(version)).get());
      }
      return decision_of(lookup).type;
    };
    const auto wait_for_hit = [&] {
      while (look_up() != DecisionType::hit) {
        host.pass(6s);
      }
    };
    wait_for_hit();
    const auto scene = [&] {
      std::filesystem::remove_all(host.path("folder"));
      host.write("folder/file", std::to_string(++version));
      look_up();
      look_up();
    };
    fail_each_allocation(host, count, 3, scene, [&] {
      wait_for_hit();
      host.write("folder/file", std::to_string(++version));
      look_up();
    });
  });
}

TEST_CASE("after a failed allocation a search is current or fails, and the next one is current") {
  in_child_process([&] {
    FaultHost host;
    host.config.request_deadline = 50ms;
    int version = 0;
    const auto search = [&] {
      const auto found = host.engine().glob({"*.new", {.cache = ScanCaching::live, .task = host.task}}).get().entries;
      REQUIRE(found.size() == 1);
      REQUIRE(found[0].path == "folder/" + std::to_string(version) + ".new");
    };
    const auto edit = [&] {
      std::filesystem::remove_all(host.path("folder"));
      host.write("folder/" + std::to_string(++version) + ".new", "");
    };
    edit();
    search();
    const auto scene = [&] {
      edit();
      try {
        search();
      } catch (const std::bad_alloc&) {
        // The search itself ran on a worker, and had no memory.
      }
    };
    fail_each_allocation(host, 1, 1, scene, search);
  });
}

TEST_CASE("after a failed allocation in execute, the command is right, or the caller is told") {
  in_child_process([&] {
    FaultHost host;
    host.require_reuse_returns();
    int scenes = 0;
    int refusals = 0;
    const auto scene = [&] {
      const auto name = "file-" + std::to_string(++scenes);
      std::filesystem::remove_all(host.path("folder"));
      host.write("folder/" + name, "");
      try {
        const auto execution = host.engine().execute(host.command("ls folder")).get();
        REQUIRE(execution.output == CommandOutput{0, name + "\n"});
      } catch (const std::bad_alloc&) {
        ++refusals;
      }
    };
    fail_each_allocation(host, 1, 2, scene, [] {});
    // Only an allocation that starting the process needs may keep it from running.
    REQUIRE(scenes - refusals > 20);
    host.require_reuse_returns();
  });
}

TEST_CASE("a failed allocation is named in the report, and sets off an emergency trim") {
  in_child_process([&] {
    FaultHost host;
    host.config.budgets.total = kibibytes(100);
    for (int number = 0; number < 50; ++number) {
      host.fill(std::string("value"), TaskEntryQuery{host.task, std::to_string(number)});
    }
    const auto target = kibibytes(35);
    REQUIRE(host.report().total.bytes > target);
    {
      const AllocationFailure failure(1, 1);
      REQUIRE(host.fill(std::string(), TaskEntryQuery{host.task, "new"}) == Reason::internal_failure);
    }
    while (host.report().total.bytes > target) {
    }
    REQUIRE(host.report().degraded_reason == "an allocation failed");
    host.require_reuse_returns();
  });
}

}  // namespace joyride::testing
