#pragma once

#include <functional>
#include <memory>
#include <thread>

#include "workspace/doorbell.hpp"
#include "workspace/inotify.hpp"

namespace joyride::workspace {

/// Calls back when events are waiting, so that they are read before the kernel's queue overflows. No answer relies on
/// it: each one drains the feed itself.
class FeedAlarm {
 public:
  FeedAlarm(std::shared_ptr<const Inotify> inotify, std::function<void()> on_events);
  FeedAlarm(const FeedAlarm&) = delete;
  FeedAlarm& operator=(const FeedAlarm&) = delete;
  ~FeedAlarm() { stop_.ring(); }

  /// False if there was no descriptor for it.
  bool is_set() const { return thread_.joinable(); }

 private:
  Doorbell stop_;
  std::jthread thread_;
};

}  // namespace joyride::workspace
