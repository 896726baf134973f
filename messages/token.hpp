#pragma once

#include <functional>
#include <memory>
#include <utility>
#include <vector>

namespace joyride::messages {

/// Stands for unfinished work. When its last copy goes, whoever made it is told: also if the holder failed.
using Token = std::shared_ptr<void>;

inline Token on_release(std::function<void()> action) {
  return {nullptr, [action = std::move(action)](void*) {
            try {
              action();
            } catch (...) {
              // A destructor must not throw. Whoever waited for the action falls back when it is dropped.
            }
          }};
}

/// The tokens of those who wait for one piece of work, which holds this until it is over.
using Waiters = std::vector<Token>;

}  // namespace joyride::messages
