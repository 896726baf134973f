#include "search/parallel.hpp"

#include <sched.h>

#include <algorithm>
#include <future>
#include <vector>

#include "joyride/error.hpp"

namespace joyride::search {
namespace {

std::size_t usable_cores() {
  // Beyond this, threads mostly wait for each other in the kernel's path lookup.
  constexpr int most_threads = 12;
  cpu_set_t cores;
  return ::sched_getaffinity(0, sizeof cores, &cores) == 0 ? std::min(CPU_COUNT(&cores), most_threads) : most_threads;
}

}  // namespace

void throw_if_stopped(const std::stop_token& stop) {
  if (stop.stop_requested()) {
    throw Error("the search was cancelled");
  }
}

void run_on_threads(std::size_t wanted, const std::function<void()>& work) {
  const auto threads = wanted > 1 ? std::min(wanted, usable_cores()) : 1;
  std::vector<std::future<void>> others;
  while (others.size() + 1 < threads) {
    // With both policies, work for which no thread can be started runs in get().
    others.push_back(std::async(std::launch::async | std::launch::deferred, std::cref(work)));
  }
  work();
  for (auto& other : others) {
    other.get();
  }
}

void for_each_in_parallel(std::size_t count, std::size_t per_thread, const std::stop_token& stop,
                          const std::function<void(std::size_t)>& work) {
  WorkCounter counter(count, stop);
  run_on_threads(count / per_thread, [&] {
    while (const auto number = counter.next()) {
      work(*number);
    }
  });
}

}  // namespace joyride::search
