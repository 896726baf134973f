#pragma once

#include <condition_variable>
#include <functional>
#include <map>
#include <mutex>
#include <thread>

#include "joyride/config.hpp"

namespace joyride::actors {

/// Runs actions after a delay. CAF's clock allocates on a thread of its own, where a failure would end the process.
class Timers {
 public:
  Timers();

  /// What the action throws is dropped.
  void after(Duration delay, std::function<void()> action);
  /// Drops the actions that are not yet due, and all later ones.
  void stop();

 private:
  void run(const std::stop_token& stop);

  std::mutex mutex_;
  std::condition_variable_any changed_;
  std::multimap<Time, std::function<void()>> actions_;
  std::jthread thread_;
};

}  // namespace joyride::actors
