#pragma once

#include <sys/eventfd.h>

#include "workspace/descriptor.hpp"

namespace joyride::workspace {

/// Wakes a thread that waits in `poll`.
class Doorbell {
 public:
  void ring() const { ::eventfd_write(event_.get(), 1); }
  void reset() const {
    eventfd_t rings = 0;
    ::eventfd_read(event_.get(), &rings);
  }

  int fd() const { return event_.get(); }
  explicit operator bool() const { return static_cast<bool>(event_); }

 private:
  Descriptor event_{::eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK)};
};

}  // namespace joyride::workspace
