#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <filesystem>
#include <fstream>
#include <thread>

#include "bench/engine/samples.hpp"

namespace joyride::bench {
namespace {

/// What a host does without JoyRide: it spawns `bash -c` and reads the output.
void run_plainly(std::string line, const std::string& tree) {
  std::array<int, 2> pipe{};
  posix_spawn_file_actions_t actions;
  ::posix_spawn_file_actions_init(&actions);
  std::string shell = "bash";
  std::string option = "-c";
  const std::array<char*, 4> argv{shell.data(), option.data(), line.data(), nullptr};
  pid_t child = 0;
  if (::pipe(pipe.data()) != 0 || ::posix_spawn_file_actions_adddup2(&actions, pipe[1], STDOUT_FILENO) != 0 ||
      ::posix_spawn_file_actions_addchdir_np(&actions, tree.c_str()) != 0 ||
      ::posix_spawnp(&child, "bash", &actions, nullptr, argv.data(), environ) != 0) {
    throw Error("cannot run bash");
  }
  ::close(pipe[1]);
  for (char buffer[65536]; ::read(pipe[0], buffer, sizeof buffer) > 0;) {
  }
  ::close(pipe[0]);
  ::waitpid(child, nullptr, 0);
  ::posix_spawn_file_actions_destroy(&actions);
}

Config with_patience(Config config) {
  config.watch_patience = std::chrono::seconds(10);
  return config;
}

}  // namespace

WarmEngine::WarmEngine(const std::string& tree, const Config& config) : engine(with_patience(config)) {
  engine.begin_task(status.task, {tree}).get();
  engine.execute(status).get();
  engine.execute(status).get();
}

void WarmEngine::hit() {
  if (const auto lookup = engine.lookup(status).get(); lookup.index() != 0) {
    throw Error("no hit: " + explain(decision_of(lookup)));
  }
}

void measure_hits_and_misses(const std::string& name, const std::string& tree) {
  WarmEngine warm(tree);
  std::vector<double> hits(3000);
  for (auto& hit : hits) {
    // An agent pauses between commands, so every thread has to be woken.
    std::this_thread::sleep_for(std::chrono::microseconds(300));
    hit = time_of([&] { warm.hit(); });
  }
  print_row("`git status` hit, median, " + name, percentile(hits, 0.5), 100, "µs");
  print_row("`git status` hit, p99, " + name, percentile(hits, 0.99), 500, "µs");

  std::vector<double> plain;
  std::vector<double> extra;
  const auto probe = tree + "/joyride-probe";
  for (double spent = 0; spent < 8e6 && plain.size() < 300;) {
    // Each goes first in turn, after a change that voids the result.
    std::array<double, 2> times{};
    for (const auto turn : {plain.size() % 2, 1 - plain.size() % 2}) {
      std::ofstream(probe).close();
      std::filesystem::remove(probe);
      times.at(turn) =
          time_of([&] { turn == 0 ? run_plainly("git status", tree) : void(warm.engine.execute(warm.status).get()); });
    }
    plain.push_back(times[0]);
    extra.push_back(times[1] - times[0]);
    spent += times[0] + times[1];
  }
  const auto command = percentile(plain, 0.5);
  print_row(
      "Cost of a miss over a `git status` of " + std::to_string(static_cast<int>(command / 1000)) + " ms, " + name,
      percentile(extra, 0.5), std::max(500.0, 0.02 * command), "µs");
}

}  // namespace joyride::bench
