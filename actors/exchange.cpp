#include "actors/exchange.hpp"

#include <utility>

namespace joyride::actors {

void Courier::enforce_deadline(Time deadline, std::weak_ptr<Exchange> exchange) {
  const std::lock_guard lock(mutex_);
  while (!deadlines_.empty() && deadlines_.front().second.expired()) {
    deadlines_.pop_front();
  }
  deadlines_.emplace_back(deadline, std::move(exchange));
  if (!watching_) {
    pool_->submit([self = shared_from_this()] { self->watch_deadlines(); });
    watching_ = true;
  }
}

// All deadlines have the same length, so the queue is in their order.
void Courier::watch_deadlines() {
  std::unique_lock lock(mutex_);
  while (!deadlines_.empty() && !closed_) {
    if (const auto deadline = deadlines_.front().first; std::chrono::steady_clock::now() < deadline) {
      closing_.wait_until(lock, deadline);
    } else {
      const auto exchange = deadlines_.front().second.lock();
      deadlines_.pop_front();
      if (exchange) {
        exchange->finish(Outcome::overdue);
      }
    }
  }
  watching_ = false;
}

void Courier::close() {
  const std::lock_guard lock(mutex_);
  closed_ = true;
  deadlines_.clear();
  closing_.notify_all();
}

void Exchange::wait() {
  // One with no deadline may wait for minutes, and needs no processor meanwhile.
  const auto caller = deadline_ ? std::make_optional<workspace::WaitingCaller>() : std::nullopt;
  if (courier_->answerer().spin_until([&] { return outcome_ != Outcome::open; })) {
    return;
  }
  finished_.await(deadline_);
  finish(Outcome::overdue);
}

void Exchange::when_done(std::function<void()> callback) {
  if (deadline_) {
    courier_->enforce_deadline(*deadline_, weak_from_this());
  }
  const std::lock_guard lock(mutex_);
  if (outcome_ == Outcome::open) {
    callback_.push_back(std::move(callback));
  } else {
    courier_->pool()->submit(std::move(callback));
  }
}

bool Exchange::finish(Outcome outcome, const std::function<void()>& write) noexcept {
  std::unique_lock lock(mutex_);
  if (outcome_ != Outcome::open) {
    return false;
  }
  if (write) {
    write();
  }
  courier_->answerer().note_processor();
  outcome_ = outcome;
  auto callback = std::exchange(callback_, {});
  lock.unlock();
  finished_.give();
  if (!callback.empty()) {
    courier_->pool()->submit_all(std::move(callback));
  }
  return true;
}

}  // namespace joyride::actors
