#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <utility>

#include "joyride/pending.hpp"
#include "workspace/worker_pool.hpp"

namespace joyride::actors {

/// A job that runs once: on the caller's thread if that is waiting for it by then, and otherwise on a worker. For a
/// short job, the trip to a worker and back takes longer than the job.
class Errand {
 public:
  explicit Errand(std::shared_ptr<workspace::WorkerPool> pool) : pool_(std::move(pool)) {}

  /// Before the errand is shared.
  void assign(std::function<void()> job) { job_.push_back(std::move(job)); }

  void run_here() {
    for (const auto& job : take()) {
      job();
    }
  }

  void leave_to_worker() {
    if (auto job = take(); !job.empty()) {
      pool_->submit_all(std::move(job));
    }
  }

  /// `answer` is what the job gives. A wait for it runs the job, and a callback follows the job on its worker.
  template <class T>
  static Pending<T> before(std::shared_ptr<Errand> errand, Pending<T> answer) {
    struct Progress : detail::Progress {
      Progress(std::shared_ptr<Errand> own, Pending<T> pending) : errand(std::move(own)), answer(std::move(pending)) {}

      void wait() override { errand->run_here(); }
      void when_done(std::function<void()> callback) override {
        if (auto job = errand->take(); !job.empty()) {
          errand->pool_->submit([job = std::move(job.front()), callback = std::move(callback)]() mutable {
            std::exchange(job, nullptr)();
            callback();
          });
        } else {
          std::move(answer).then([callback = std::move(callback)](const auto&) { callback(); });
        }
      }

      std::shared_ptr<Errand> errand;
      Pending<T> answer;
    };
    return {std::make_shared<Progress>(std::move(errand), answer),
            [answer]() mutable { return std::move(answer).get(); }};
  }

 private:
  workspace::WorkerPool::Jobs take() {
    return is_taken_.exchange(true) ? workspace::WorkerPool::Jobs() : std::exchange(job_, {});
  }

  std::shared_ptr<workspace::WorkerPool> pool_;
  /// A list, so that passing it on needs no allocation.
  workspace::WorkerPool::Jobs job_;
  std::atomic<bool> is_taken_ = false;
};

}  // namespace joyride::actors
