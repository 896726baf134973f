// A storm of requests, cancels and edits, held to a sequential model. docs/testing.md describes it.
#include <sys/prctl.h>

#include <CLI/CLI.hpp>
#include <condition_variable>
#include <iostream>
#include <thread>

#include "tests/stress/player.hpp"
#include "tests/support/census.hpp"

namespace joyride::stress {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;
using testing::Census;

constexpr std::size_t thread_count = 16;

struct Plan {
  std::uint64_t operations = 40'000;
  std::uint64_t per_engine = 10'000;
  std::uint64_t seed = 1;
  /// Zero for no pauses.
  std::uint64_t per_second = 0;
};

const auto start = Clock::now();
std::atomic<std::uint64_t> operations_done;

void print_progress() {
  std::cout << (Clock::now() - start) / 1s << " s: " << operations_done << " operations, "
            << testing::status_kibibytes("VmRSS") << " KiB resident" << std::endl;
}

/// A thread that hangs holds up the end of its round, and so all progress.
void watch_progress(const std::stop_token& stop) {
  std::mutex mutex;
  std::unique_lock lock(mutex);
  std::condition_variable_any never;
  for (std::uint64_t before = 0; !never.wait_for(lock, stop, 2min, [&] { return stop.stop_requested(); });) {
    print_progress();
    if (std::exchange(before, operations_done) == operations_done) {
      violation("a hang", "no operation ended in two minutes");
    }
  }
}

void play(const Plan& plan, Round& round, std::uint64_t operations, std::uint64_t seed, Tally& tally) {
  // The shutdown comes while the other threads are still at work.
  const auto shutdown_at = operations - std::min<std::uint64_t>(operations, 200);
  std::atomic<std::uint64_t> claimed = 0;
  std::mutex tally_mutex;
  std::vector<std::jthread> threads;
  for (std::size_t number = 0; number < thread_count; ++number) {
    threads.emplace_back([&, number] {
      Player player(round, seed * thread_count + number);
      for (auto turn = claimed++; turn < operations; turn = claimed++) {
        turn == shutdown_at ? player.shut_down() : player.step();
        const auto done = ++operations_done;
        if (plan.per_second > 0) {
          std::this_thread::sleep_until(start + Duration(1s) / plan.per_second * done);
        }
      }
      const std::lock_guard lock(tally_mutex);
      for (const auto& [outcome, count] : player.tally()) {
        tally[outcome] += count;
      }
    });
  }
}

void run(const Plan& plan) {
  // Processes that the engine loses track of then count as our children.
  ::prctl(PR_SET_CHILD_SUBREAPER, 1);
  std::array<EditedTree, 4> trees;
  const std::jthread watchdog(watch_progress);
  const auto before = Census::take();
  Tally tally;
  for (std::uint64_t number = 1; operations_done < plan.operations; ++number) {
    // Every fourth engine is in such a hurry that callers give up on answers that are about to come.
    Round round(trees, number % 4 == 0 ? Duration(500us) : Duration(10min));
    play(plan, round, std::min(plan.per_engine, plan.operations - operations_done), plan.seed << 32 | number, tally);
    round.engine.reset();
    if (round.cleanups != round.admitted_artifacts) {
      violation("not every cleanup ran once",
                std::to_string(round.cleanups) + " for " + std::to_string(round.admitted_artifacts) + " artifacts");
    }
    if (const auto after = Census::settle_at(before); after != before) {
      violation("a leak", before.text() + " before, " + after.text() + " after");
    }
  }
  print_progress();
  for (const auto& [outcome, count] : tally) {
    std::cout << "  " << outcome << ": " << count << '\n';
  }
  for (const auto* outcome : {"hits: command", "hits: supplied proof", "hits: host's search", "hits: file metadata",
                              "hits: task entry", "hits: execute", "hits: traced check", "hits: grep",
                              "hits: shared scan", "late writes turned away", "artifacts", "edits"}) {
    if (!tally.contains(outcome)) {
      violation("the run proved too little", std::string("there were no ") + outcome);
    }
  }
}

}  // namespace
}  // namespace joyride::stress

int main(int argc, char** argv) try {
  joyride::stress::Plan plan;
  CLI::App app("Runs 64 tasks on 16 threads while other processes edit their workspaces.");
  app.option_defaults()->always_capture_default();
  app.add_option("--operations", plan.operations, "How many in all");
  app.add_option("--per-engine", plan.per_engine, "How many before each shutdown")->check(CLI::PositiveNumber);
  app.add_option("--per-second", plan.per_second, "The pace, or 0 for full speed");
  app.add_option("--seed", plan.seed, "Fixes each thread's choices, though not their order");
  CLI11_PARSE(app, argc, argv);
  joyride::stress::run(plan);
} catch (const std::exception& exception) {
  joyride::stress::violation("set-up", exception.what());
}
