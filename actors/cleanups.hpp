#pragma once

#include <vector>

#include "actors/context.hpp"

namespace joyride::actors {

/// The cleanup handlers that are under way. A flush waits for those of its task, whatever set them off.
class Cleanups {
 public:
  void start(Context& context, policy::SharedEntry entry);

  /// Holds the acknowledgement back for the task's handlers, or for every task's if the serial is empty.
  void await(policy::TaskSerial task, const Acknowledgement& acknowledgement);

 private:
  struct Cleanup {
    policy::TaskSerial task;
    std::weak_ptr<Waiters> for_start;
    std::weak_ptr<Waiters> for_finish;
  };

  std::vector<Cleanup> under_way_;
};

}  // namespace joyride::actors
