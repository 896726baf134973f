#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <stop_token>

#include "joyride/config.hpp"
#include "messages/interfaces.hpp"

namespace joyride::actors {

using namespace messages;

/// All that an actor can reach besides its own state. Any thread may use it.
class Context : public std::enable_shared_from_this<Context> {
 public:
  explicit Context(Config config) : config_(std::move(config)) {}
  virtual ~Context() = default;

  const Config& config() const { return config_; }
  Time now() const { return config_.clock(); }

  virtual void to_lifecycle(ToLifecycle message) = 0;
  virtual void to_classifier(ToClassifier message) = 0;
  virtual void to_cache(CacheKind kind, ToCache message) = 0;
  virtual void to_snapshot(ToSnapshot message) = 0;
  virtual void to_scanner(ToScanner message) = 0;
  virtual void to_journal(ToJournal message) = 0;
  /// The action must not block.
  virtual void after(Duration delay, std::function<void()> action) = 0;

  /// Runs a job off the scheduler's threads. It may outlive the actor, so it must not touch the actor's state.
  void run_blocking(std::function<void(Context&)> job);
  /// True once after a job has failed. The message that says so may have failed too.
  bool take_lost_job() { return lost_job_ && lost_job_.exchange(false); }
  /// Tells long jobs that the engine is going away.
  std::stop_token closing() const { return closing_.get_token(); }

  /// How many lookups have begun.
  std::atomic<std::uint64_t>& arrivals() { return arrivals_; }

  /// Suspends reuse for a while.
  void report_fault(const char* what) noexcept;
  /// The same for the exception that is being handled. A failed allocation also sets off an emergency trim.
  void report_exception() noexcept;
  bool is_degraded() const;

 protected:
  virtual void submit(std::function<void()> job) = 0;
  void begin_closing() { closing_.request_stop(); }

 private:
  void trim_once() noexcept;

  Config config_;
  std::stop_source closing_;
  std::atomic<std::uint64_t> arrivals_ = 0;
  // Not behind a mailbox, since it must take effect when the actors are the ones that are stuck.
  std::atomic<Time> degraded_until_{Time::min()};
  std::atomic<Time> next_trim_{Time::min()};
  std::atomic<bool> lost_job_ = false;
};

}  // namespace joyride::actors
