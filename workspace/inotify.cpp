#include "workspace/inotify.hpp"

#include <sys/inotify.h>

#include <algorithm>
#include <cerrno>
#include <system_error>

namespace joyride::workspace {
namespace {

/// A container can have a lower limit than its machine.
std::size_t half_the_watch_limit() {
  const auto machine = read_file("/proc/sys/fs/inotify/max_user_watches").value_or("8192");
  const auto container = read_file("/proc/sys/user/max_inotify_watches").value_or(machine);
  return std::min(std::stoul(machine), std::stoul(container)) / 2;
}

}  // namespace

Inotify::Inotify() : limit_(half_the_watch_limit()), instance_(::inotify_init1(IN_NONBLOCK | IN_CLOEXEC)) {
  if (!instance_) {
    throw std::system_error(errno, std::generic_category(), "no inotify instance");
  }
}

void Inotify::read_limit() {
  limit_ = half_the_watch_limit();
}

int Inotify::add(const std::string& folder) {
  // A write through a mapping raises no event until the file is closed.
  constexpr auto events = IN_MODIFY | IN_ATTRIB | IN_CLOSE_WRITE | IN_CREATE | IN_DELETE | IN_MOVE | IN_DELETE_SELF |
                          IN_MOVE_SELF | IN_ONLYDIR | IN_DONT_FOLLOW;
  const int newest = newest_;
  const int watch = ::inotify_add_watch(fd(), folder.c_str(), events);
  if (watch <= newest) {
    return watch;
  }
  if (++count_ > limit_) {
    --count_;
    remove(watch);
    errno = ENOSPC;
    return -1;
  }
  for (int seen = newest; seen < watch && !newest_.compare_exchange_weak(seen, watch);) {
  }
  return watch;
}

void Inotify::remove(int watch) const {
  ::inotify_rm_watch(fd(), watch);
}

void Inotify::read(std::vector<InotifyEvent>& events) const {
  alignas(inotify_event) char buffer[32768];
  for (ssize_t size = 0; (size = ::read(fd(), buffer, sizeof buffer)) > 0;) {
    for (const char* next = buffer; next < buffer + size;) {
      const auto* event = reinterpret_cast<const inotify_event*>(next);
      events.push_back({event->wd, event->mask, event->len > 0 ? event->name : ""});
      next += sizeof(inotify_event) + event->len;
    }
  }
}

}  // namespace joyride::workspace
