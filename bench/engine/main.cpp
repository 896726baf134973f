// Times the engine through its C++ API: bench_engine SMALL_TREE LARGE_TREE [PART]
#include <iostream>

#include "bench/engine/samples.hpp"

int main(int argc, char** argv) try {
  using namespace joyride::bench;
  const std::vector<std::string> arguments(argv, argv + argc);
  const auto& small = arguments.at(1);
  const auto& large = arguments.at(2);
  const auto wants = [&](const char* part) { return arguments.size() < 4 || arguments[3] == part; };
  std::puts("| C++ API | Measured | Target | |\n|---|---|---|---|");
  if (wants("hits")) {
    measure_hits_and_misses("2,000 files", small);
    measure_hits_and_misses("Linux", large);
  }
  if (wants("footprint")) {
    measure_footprint(large);
  }
  if (wants("bulk")) {
    measure_bulk_operations(small);
  }
  if (wants("contention")) {
    measure_contention(small, large);
  }
} catch (const std::exception& error) {
  std::cerr << "bench_engine: " << error.what() << '\n';
  return 1;
}
