#pragma once

#include <cstddef>
#include <string>

namespace joyride::testing {

/// What this process holds of the things that can leak. Watches go with their descriptor.
struct Census {
  std::size_t descriptors;
  std::size_t threads;
  std::size_t children;

  static Census take();
  /// Gives threads that have been told to end some time to do so. Returns the last count.
  static Census settle_at(const Census& expected);

  std::string text() const;
  bool operator==(const Census&) const = default;
};

/// A figure in KiB from /proc/PROCESS/status, such as "VmRSS" or "VmHWM".
std::size_t status_kibibytes(const std::string& field, const std::string& process = "self");

}  // namespace joyride::testing
