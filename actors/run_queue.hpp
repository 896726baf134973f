#pragma once

#include <atomic>
#include <condition_variable>
#include <mutex>
#include <vector>

#include "workspace/spin.hpp"

namespace joyride::actors {

/// The one queue of actors that have mail, shared by the scheduler's workers. A request hops from actor to actor, so
/// the worker that sent it on takes the next hop too, and another is woken only for a backlog.
template <class Job>
class RunQueue {
 public:
  explicit RunQueue(std::size_t workers) : working_(workers) { jobs_.reserve(most_actors); }

  void push(Job job) {
    std::unique_lock lock(mutex_);
    jobs_.push_back(job);
    has_jobs_ = true;
    if (serving != this) {
      sender_.note_processor();
    }
    const std::size_t takers = spinning_ || serving == this ? 1 : 0;
    const bool wake = jobs_.size() > takers * backlog;
    lock.unlock();
    if (wake) {
      wake_.notify_one();
    }
  }

  Job pop() {
    serving = this;
    std::unique_lock lock(mutex_);
    if (--working_ == 0 && jobs_.empty() && !spinning_) {
      spinning_ = true;
      lock.unlock();
      sender_.spin_until([&] { return has_jobs_.load(); });
      lock.lock();
      spinning_ = false;
    }
    wake_.wait(lock, [&] { return !jobs_.empty(); });
    ++working_;
    const auto job = jobs_.front();
    jobs_.erase(jobs_.begin());
    has_jobs_ = !jobs_.empty();
    return job;
  }

  /// What is left when the workers have gone.
  std::vector<Job>& leftovers() { return jobs_; }

 private:
  /// Each is queued at most once. One that a failed allocation kept out would never run again.
  static constexpr std::size_t most_actors = 64;
  static constexpr std::size_t backlog = 2;
  static inline thread_local const RunQueue* serving = nullptr;

  std::mutex mutex_;
  std::condition_variable wake_;
  std::vector<Job> jobs_;
  std::atomic<bool> has_jobs_ = false;
  workspace::Partner sender_;
  std::size_t working_;
  bool spinning_ = false;
};

}  // namespace joyride::actors
