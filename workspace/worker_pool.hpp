#pragma once

#include <chrono>
#include <functional>
#include <list>
#include <memory>
#include <thread>

namespace joyride::workspace {

/// Threads for blocking work. It grows on demand, so a slow job never holds up another.
class WorkerPool {
 public:
  using Jobs = std::list<std::function<void()>>;

  WorkerPool();
  WorkerPool(const WorkerPool&) = delete;
  WorkerPool& operator=(const WorkerPool&) = delete;
  ~WorkerPool();

  /// What the job throws is dropped.
  void submit(std::function<void()> job);
  /// For a caller that cannot fail, and so has made the list beforehand.
  void submit_all(Jobs jobs) noexcept;

  /// Waits until no other thread is in a job. One that hangs is left to end by itself.
  void wait_until_idle(std::chrono::nanoseconds patience);

 private:
  struct Queue;
  std::shared_ptr<Queue> queue_;
  std::jthread recruiter_;
};

}  // namespace joyride::workspace
