#pragma once

#include <chrono>
#include <functional>
#include <memory>

namespace joyride::workspace {

/// Threads for blocking work. It grows on demand, so a slow job never holds up another.
class WorkerPool {
 public:
  WorkerPool();
  WorkerPool(const WorkerPool&) = delete;
  WorkerPool& operator=(const WorkerPool&) = delete;
  ~WorkerPool();

  /// What the job throws is dropped.
  void submit(std::function<void()> job);

  /// Waits until no other thread is in a job. One that hangs is left to end by itself.
  void wait_until_idle(std::chrono::nanoseconds patience);

 private:
  struct Queue;
  std::shared_ptr<Queue> queue_;
};

}  // namespace joyride::workspace
