#pragma once

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <string>
#include <vector>

#include "joyride/joyride.hpp"

namespace joyride::bench {

/// In microseconds.
double time_of(auto&& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - start).count();
}

inline double percentile(std::vector<double> samples, double share) {
  std::ranges::sort(samples);
  return samples.at(static_cast<std::size_t>(share * static_cast<double>(samples.size() - 1)));
}

std::vector<double> sample(int count, auto&& work) {
  std::vector<double> samples(count);
  std::ranges::generate(samples, [&] { return time_of(work); });
  return samples;
}

enum class Bound { at_most, at_least };

/// One row of a Markdown table.
inline void print_row(const std::string& what, double measured, double target, const char* unit,
                      Bound bound = Bound::at_most) {
  const bool met = bound == Bound::at_most ? measured <= target : measured >= target;
  std::printf("| %s | %.*f %s | %s %.0f %s | %s |\n", what.c_str(), measured < 100 ? 1 : 0, measured, unit,
              bound == Bound::at_most ? "≤" : "≥", target, unit, met ? "met" : "**missed**");
  std::fflush(stdout);
}

/// An engine with one task, whose `git status` is in the cache.
struct WarmEngine {
  explicit WarmEngine(const std::string& tree, const Config& config = {});

  /// Throws unless it hits.
  void hit();

  Engine engine;
  Command status{TaskId("bench"), "git status"};
};

void measure_hits_and_misses(const std::string& name, const std::string& tree);
void measure_footprint(const std::string& large_tree);
void measure_bulk_operations(const std::string& tree);
void measure_contention(const std::string& small_tree, const std::string& large_tree);

}  // namespace joyride::bench
