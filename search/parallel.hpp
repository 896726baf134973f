#pragma once

#include <atomic>
#include <cstddef>
#include <functional>
#include <optional>
#include <stop_token>

#include "workspace/worker_pool.hpp"

namespace joyride::search {

/// Throws an Error once a stop is requested, and lets a waiting lookup have the processor.
void pass_checkpoint(const std::stop_token& stop);

/// While it lives, this thread's parallel work is shared with the pool's threads, which are quicker to wake than new
/// ones are to start. New ones have the priority and the descriptors of the thread that they help.
class HelpFrom {
 public:
  explicit HelpFrom(workspace::WorkerPool& pool);
  HelpFrom(const HelpFrom&) = delete;
  HelpFrom& operator=(const HelpFrom&) = delete;
  ~HelpFrom();
};

/// Runs `work` on this thread, and on others that come before it is done: up to `wanted` in all, and one for each core.
/// Rethrows a failure.
void run_on_threads(std::size_t wanted, const std::function<void()>& work);

/// Hands out the numbers below a count, in order and each once, to any number of threads.
class WorkCounter {
 public:
  WorkCounter(std::size_t count, std::stop_token stop) : count_(count), stop_(std::move(stop)) {}

  std::optional<std::size_t> next() {
    pass_checkpoint(stop_);
    const auto number = next_.fetch_add(1, std::memory_order_relaxed);
    return number < count_ ? std::optional(number) : std::nullopt;
  }

  void finish_early() { next_ = count_; }

 private:
  std::atomic<std::size_t> next_ = 0;
  std::size_t count_;
  std::stop_token stop_;
};

/// Calls `work` with each number below `count`. It takes `per_thread` of them to pay for another thread.
void for_each_in_parallel(std::size_t count, std::size_t per_thread, const std::stop_token& stop,
                          const std::function<void(std::size_t)>& work);

}  // namespace joyride::search
