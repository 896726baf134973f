#include "workspace/feed_alarm.hpp"

#include <poll.h>

#include <array>

#include "workspace/threads.hpp"

namespace joyride::workspace {

FeedAlarm::FeedAlarm(std::shared_ptr<const Inotify> inotify, std::function<void()> on_events) {
  if (!stop_) {
    return;
  }
  thread_ = start_thread([this, inotify = std::move(inotify), on_events = std::move(on_events)] {
    constexpr int batch_milliseconds = 5;
    std::array<pollfd, 2> waits{{{stop_.fd(), POLLIN}, {inotify->fd(), POLLIN}}};
    while (::poll(waits.data(), 2, -1) >= 0 && waits[0].revents == 0) {
      on_events();
      ::poll(waits.data(), 1, batch_milliseconds);
    }
  });
}

}  // namespace joyride::workspace
