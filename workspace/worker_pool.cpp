#include "workspace/worker_pool.hpp"

#include <condition_variable>
#include <mutex>
#include <system_error>

#include "workspace/threads.hpp"

namespace joyride::workspace {

struct WorkerPool::Queue : std::enable_shared_from_this<Queue> {
  static constexpr std::size_t most_idle_threads = 16;
  static inline thread_local const Queue* serving = nullptr;

  std::mutex mutex;
  std::condition_variable has_job;
  std::condition_variable has_changed;
  std::condition_variable lacks_thread;
  Jobs jobs;
  std::size_t idle = 0;
  std::size_t busy = 0;
  bool closed = false;

  /// Called with the lock held.
  void ensure_idle_thread() {
    if (idle > 0 || jobs.empty()) {
      return;
    }
    try {
      start_thread([self = shared_from_this()] { self->serve(); }).detach();
      ++idle;
    } catch (const std::exception&) {
      lacks_thread.notify_one();
    }
  }

  /// Tries again for the jobs that got no thread, since the busy threads may be waiting for just those jobs.
  void recruit() {
    constexpr auto pause = std::chrono::milliseconds(10);
    for (std::unique_lock lock(mutex); !closed; ensure_idle_thread()) {
      if (idle > 0 || jobs.empty()) {
        lacks_thread.wait(lock);
      } else {
        lacks_thread.wait_for(lock, pause);
      }
    }
  }

  void serve() {
    serving = this;
    std::unique_lock lock(mutex);
    while (!jobs.empty() || (!closed && idle <= most_idle_threads)) {
      if (jobs.empty()) {
        has_job.wait(lock);
      } else {
        run_next(lock);
      }
    }
    --idle;
    has_changed.notify_all();
  }

  void run_next(std::unique_lock<std::mutex>& lock) {
    auto job = std::move(jobs.front());
    jobs.pop_front();
    --idle;
    ++busy;
    ensure_idle_thread();
    lock.unlock();
    try {
      job();
    } catch (...) {
      // A job reports its own failure, and must not take the host down.
    }
    job = nullptr;
    lock.lock();
    --busy;
    ++idle;
    has_changed.notify_all();
  }
};

WorkerPool::WorkerPool() : queue_(std::make_shared<Queue>()), recruiter_(start_thread([this] { queue_->recruit(); })) {}

WorkerPool::~WorkerPool() {
  std::unique_lock lock(queue_->mutex);
  queue_->closed = true;
  queue_->has_job.notify_all();
  queue_->lacks_thread.notify_all();
  queue_->has_changed.wait(lock, [&] { return queue_->idle == 0; });
}

void WorkerPool::submit(std::function<void()> job) {
  Jobs jobs;
  jobs.push_back(std::move(job));
  submit_all(std::move(jobs));
}

void WorkerPool::submit_all(Jobs jobs) noexcept {
  {
    const std::lock_guard lock(queue_->mutex);
    queue_->jobs.splice(queue_->jobs.end(), jobs);
    queue_->ensure_idle_thread();
  }
  queue_->has_job.notify_one();
}

void WorkerPool::wait_until_idle(std::chrono::nanoseconds patience) {
  const std::size_t own_job = Queue::serving == queue_.get() ? 1 : 0;
  std::unique_lock lock(queue_->mutex);
  queue_->has_changed.wait_for(lock, patience, [&] { return queue_->jobs.empty() && queue_->busy == own_job; });
}

}  // namespace joyride::workspace
