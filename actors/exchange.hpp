#pragma once

#include <atomic>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <optional>

#include "actors/wake_up.hpp"
#include "joyride/config.hpp"
#include "joyride/pending.hpp"
#include "messages/reply.hpp"
#include "workspace/spin.hpp"
#include "workspace/worker_pool.hpp"

// Carries an answer from the actors to the caller. CAF's own requests cannot: their timeouts are never cancelled, and
// a dropped one sends no error.
namespace joyride::actors {

class Exchange;

/// What all of an engine's exchanges share.
class Courier : public std::enable_shared_from_this<Courier> {
 public:
  const std::shared_ptr<workspace::WorkerPool>& pool() const { return pool_; }
  std::atomic<std::size_t>& in_flight() { return in_flight_; }
  workspace::Partner& answerer() { return answerer_; }

  /// Abandons the exchange at its deadline, for a caller that is not there to wait for it.
  void enforce_deadline(Time deadline, std::weak_ptr<Exchange> exchange);
  void close();

 private:
  void watch_deadlines();

  std::shared_ptr<workspace::WorkerPool> pool_ = std::make_shared<workspace::WorkerPool>();
  std::atomic<std::size_t> in_flight_ = 0;
  workspace::Partner answerer_;
  std::mutex mutex_;
  std::condition_variable closing_;
  std::deque<std::pair<Time, std::weak_ptr<Exchange>>> deadlines_;
  bool watching_ = false;
  bool closed_ = false;
};

enum class Outcome : std::uint8_t { open, answered, dropped, overdue };

class Exchange : public detail::Progress, public std::enable_shared_from_this<Exchange> {
 public:
  Exchange(std::shared_ptr<Courier> courier, std::optional<Time> deadline)
      : courier_(std::move(courier)), deadline_(deadline) {}

  void wait() override;
  void when_done(std::function<void()> callback) override;

  /// Only the first call counts, and runs `write`.
  bool finish(Outcome outcome, const std::function<void()>& write = {}) noexcept;
  /// Once it is finished.
  Outcome outcome() const { return outcome_; }
  Courier& courier() const { return *courier_; }

 private:
  std::shared_ptr<Courier> courier_;
  std::optional<Time> deadline_;
  std::mutex mutex_;
  WakeUp finished_;
  std::atomic<Outcome> outcome_ = Outcome::open;
  /// Empty, or the one callback, held so that passing it on needs no allocation.
  workspace::WorkerPool::Jobs callback_;
};

template <class T>
struct ExchangeOf : Exchange {
  using Exchange::Exchange;

  std::optional<T> value;
  std::exception_ptr error;
};

/// The actors' end of an exchange.
template <class T>
class Channel final : public messages::ReplyChannel<T> {
 public:
  explicit Channel(std::shared_ptr<ExchangeOf<T>> exchange) : exchange_(std::move(exchange)) {
    ++exchange_->courier().in_flight();
  }
  ~Channel() override {
    --exchange_->courier().in_flight();
    exchange_->finish(Outcome::dropped);
  }

  bool give(T value) override {
    return exchange_->finish(Outcome::answered, [&] { exchange_->value.emplace(std::move(value)); });
  }
  void refuse(std::exception_ptr error) override {
    exchange_->finish(Outcome::answered, [&] { exchange_->error = error; });
  }

 private:
  std::shared_ptr<ExchangeOf<T>> exchange_;
};

/// A Pending that involves no other thread: `take` runs on the caller's, and so does a callback.
template <class T>
Pending<T> at_once(std::function<T()> take) {
  struct Finished : detail::Progress {
    void wait() override {}
    void when_done(std::function<void()> callback) override { callback(); }
  };
  return {std::make_shared<Finished>(), std::move(take)};
}

}  // namespace joyride::actors
