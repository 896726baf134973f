#pragma once

#include <atomic>
#include <cstddef>
#include <functional>
#include <optional>
#include <stop_token>

namespace joyride::search {

/// Throws an Error once a stop is requested.
void throw_if_stopped(const std::stop_token& stop);

/// Runs `work` on this thread and on new ones, up to `wanted` in all and one for each core. Rethrows a failure.
void run_on_threads(std::size_t wanted, const std::function<void()>& work);

/// Hands out the numbers below a count, in order and each once, to any number of threads.
class WorkCounter {
 public:
  WorkCounter(std::size_t count, std::stop_token stop) : count_(count), stop_(std::move(stop)) {}

  std::optional<std::size_t> next() {
    throw_if_stopped(stop_);
    const auto number = next_.fetch_add(1, std::memory_order_relaxed);
    return number < count_ ? std::optional(number) : std::nullopt;
  }

  void finish_early() { next_ = count_; }

 private:
  std::atomic<std::size_t> next_ = 0;
  std::size_t count_;
  std::stop_token stop_;
};

/// Calls `work` with each number below `count`. It takes `per_thread` of them to pay for starting a thread.
void for_each_in_parallel(std::size_t count, std::size_t per_thread, const std::stop_token& stop,
                          const std::function<void(std::size_t)>& work);

}  // namespace joyride::search
