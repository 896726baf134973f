#pragma once

#include <sched.h>

#include <atomic>
#include <chrono>
#include <thread>

namespace joyride::workspace {

/// Counts its thread among those in the process that wait for a quick answer, or have it and wait for a processor.
class WaitingCaller {
 public:
  WaitingCaller() { ++count; }
  WaitingCaller(const WaitingCaller&) = delete;
  WaitingCaller& operator=(const WaitingCaller&) = delete;
  ~WaitingCaller() { --count; }

  static bool are_many() { return count > 2; }

  /// For long work to call often. With every core busy, a lookup would wait for the end of a time slice. It yields
  /// only now and then, and not to a crowd, so that the work is never starved.
  static void make_way() {
    using Clock = std::chrono::steady_clock;
    constexpr auto least_turn = std::chrono::microseconds(200);
    thread_local Clock::time_point last_yield;
    if (count > 0 && !are_many() && Clock::now() > last_yield + least_turn) {
      std::this_thread::yield();
      last_yield = Clock::now();
    }
  }

 private:
  static inline std::atomic<int> count = 0;
};

/// A thread that another waits for. On a virtual machine, waking a thread takes longer than a whole lookup.
class Partner {
 public:
  /// The partner calls this, as it takes its turn.
  void note_processor() { processor_.store(::sched_getcpu(), std::memory_order_relaxed); }

  /// Waits briefly without sleeping, unless others need the processor. On a busy machine the partner comes to share
  /// ours, and would have to sit out the wait.
  bool spin_until(auto&& done) const {
    constexpr auto patience = std::chrono::microseconds(60);
    const auto end = std::chrono::steady_clock::now() + patience;
    const bool is_in_the_way = processor_.load(std::memory_order_relaxed) == ::sched_getcpu();
    while (!done()) {
      if (is_in_the_way || WaitingCaller::are_many() || std::chrono::steady_clock::now() > end) {
        return false;
      }
    }
    return true;
  }

 private:
  std::atomic<int> processor_ = -1;
};

}  // namespace joyride::workspace
