#include "actors/timers.hpp"

#include "policy/entry.hpp"
#include "workspace/threads.hpp"

namespace joyride::actors {

Timers::Timers() : thread_(workspace::start_thread([this](const std::stop_token& stop) { run(stop); })) {}

void Timers::after(Duration delay, std::function<void()> action) {
  const std::lock_guard lock(mutex_);
  if (!thread_.get_stop_token().stop_requested()) {
    const auto place = actions_.emplace(policy::expiry(std::chrono::steady_clock::now(), delay), std::move(action));
    if (place == actions_.begin()) {
      changed_.notify_one();
    }
  }
}

void Timers::stop() {
  thread_.request_stop();
  if (thread_.joinable()) {
    thread_.join();
  }
  decltype(actions_) dropped;
  const std::lock_guard lock(mutex_);
  dropped.swap(actions_);
}

void Timers::run(const std::stop_token& stop) {
  const auto next = [&] { return actions_.empty() ? Time::max() : actions_.begin()->first; };
  for (std::unique_lock lock(mutex_); !stop.stop_requested();) {
    if (const auto due = next(); std::chrono::steady_clock::now() < due) {
      changed_.wait_until(lock, stop, due, [&] { return next() < due; });
      continue;
    }
    auto action = actions_.extract(actions_.begin());
    lock.unlock();
    try {
      action.mapped()();
    } catch (...) {
      // Whoever waits for it has a deadline of its own.
    }
    action = {};
    lock.lock();
  }
}

}  // namespace joyride::actors
