#pragma once

#include <cstdint>

namespace joyride::testing {

/// While it lives, `operator new` fails on the engine's threads: `count` times, from its `first` call on.
class AllocationFailure {
 public:
  AllocationFailure(std::int64_t first, std::int64_t count);
  AllocationFailure(const AllocationFailure&) = delete;
  AllocationFailure& operator=(const AllocationFailure&) = delete;
  ~AllocationFailure();

  static bool has_struck();
};

}  // namespace joyride::testing
