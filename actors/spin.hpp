#pragma once

#include <chrono>

namespace joyride::actors {

/// Waits briefly without sleeping. On a virtual machine, waking a thread takes longer than a whole lookup.
bool spin_until(auto&& done) {
  constexpr auto patience = std::chrono::microseconds(60);
  const auto end = std::chrono::steady_clock::now() + patience;
  while (!done()) {
    if (std::chrono::steady_clock::now() > end) {
      return false;
    }
  }
  return true;
}

}  // namespace joyride::actors
