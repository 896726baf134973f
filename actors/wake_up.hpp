#pragma once

#include <semaphore.h>
#include <unistd.h>

#include <optional>

#include "joyride/config.hpp"

namespace joyride::actors {

/// Lets one thread sleep until another wakes it. A condition variable takes twice the system calls for that, and
/// libstdc++ 12's semaphore can miss its wake-up.
class WakeUp {
 public:
  WakeUp() { ::sem_init(&semaphore_, 0, 0); }
  WakeUp(const WakeUp&) = delete;
  WakeUp& operator=(const WakeUp&) = delete;
  ~WakeUp() { ::sem_destroy(&semaphore_); }

  void give() { ::sem_post(&semaphore_); }

  void await(std::optional<Time> deadline) {
    if (!deadline) {
      TEMP_FAILURE_RETRY(::sem_wait(&semaphore_));
      return;
    }
    const auto seconds = std::chrono::floor<std::chrono::seconds>(*deadline);
    const timespec end{seconds.time_since_epoch().count(), (*deadline - seconds).count()};
    TEMP_FAILURE_RETRY(::sem_clockwait(&semaphore_, CLOCK_MONOTONIC, &end));
  }

 private:
  sem_t semaphore_{};
};

}  // namespace joyride::actors
