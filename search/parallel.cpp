#include "search/parallel.hpp"

#include <sched.h>

#include <algorithm>
#include <condition_variable>
#include <mutex>
#include <utility>
#include <vector>

#include "joyride/error.hpp"
#include "workspace/spin.hpp"
#include "workspace/threads.hpp"

namespace joyride::search {
namespace {

std::size_t usable_cores() {
  // Beyond this, threads mostly wait for each other in the kernel's path lookup.
  constexpr int most_threads = 12;
  cpu_set_t cores;
  return ::sched_getaffinity(0, sizeof cores, &cores) == 0 ? std::min(CPU_COUNT(&cores), most_threads) : most_threads;
}

thread_local workspace::WorkerPool* helping_pool = nullptr;

/// The threads that help with one piece of work. Nobody waits for one that has not begun.
class Crew {
 public:
  explicit Crew(const std::function<void()>& work) : work_(&work) {}

  void help() {
    std::unique_lock lock(mutex_);
    const auto* work = work_;
    if (work == nullptr) {
      return;
    }
    ++at_work_;
    if (std::this_thread::get_id() != leader_) {
      helper_.note_processor();
    }
    lock.unlock();
    std::exception_ptr failure;
    try {
      (*work)();
    } catch (...) {
      failure = std::current_exception();
    }
    lock.lock();
    failure_ = failure_ ? failure_ : std::move(failure);
    --at_work_;
    lock.unlock();
    has_left_.notify_one();
  }

  /// Waits for those at work, and gives the first failure.
  std::exception_ptr dismiss() {
    const auto all_have_left = [&] { return at_work_ == 0; };
    helper_.spin_until(all_have_left);
    std::unique_lock lock(mutex_);
    work_ = nullptr;
    has_left_.wait(lock, all_have_left);
    return std::exchange(failure_, nullptr);
  }

 private:
  std::mutex mutex_;
  std::condition_variable has_left_;
  const std::function<void()>* work_;
  std::atomic<std::size_t> at_work_ = 0;
  std::thread::id leader_ = std::this_thread::get_id();
  workspace::Partner helper_;
  std::exception_ptr failure_;
};

}  // namespace

HelpFrom::HelpFrom(workspace::WorkerPool& pool) {
  helping_pool = &pool;
}

HelpFrom::~HelpFrom() {
  helping_pool = nullptr;
}

void pass_checkpoint(const std::stop_token& stop) {
  if (stop.stop_requested()) {
    throw Error("the search was cancelled");
  }
  workspace::WaitingCaller::make_way();
}

void run_on_threads(std::size_t wanted, const std::function<void()>& work) {
  if (wanted <= 1) {
    return work();
  }
  const auto crew = std::make_shared<Crew>(work);
  const auto help = [crew] { crew->help(); };
  std::vector<std::jthread> started;
  try {
    for (auto missing = std::min(wanted, usable_cores()) - 1; missing > 0; --missing) {
      helping_pool != nullptr ? helping_pool->submit(help) : started.push_back(workspace::start_thread(help));
    }
  } catch (const std::exception&) {
    // Fewer threads do the same work.
  }
  help();
  if (const auto failure = crew->dismiss()) {
    std::rethrow_exception(failure);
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
