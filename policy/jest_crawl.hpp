#pragma once

#include <string_view>

#include "policy/words.hpp"

namespace joyride::policy {

/// Jest takes the `lstat` of every file in the project before it loads its test runner, and has no use for that of a
/// document. No test has started by then, so such a call cannot be a test's own.
class JestCrawl {
 public:
  void note_read(std::string_view path) {
    // Long before it loads the runner, jest looks for a package.json beside it.
    if (!path.ends_with(".js")) {
      return;
    }
    if (contains(path, "/jest-runner/build/") || contains(path, "/jest-circus/build/")) {
      phase_ = Phase::over;
    } else if (phase_ == Phase::ahead && contains(path, "/jest-haste-map/build/")) {
      phase_ = Phase::under_way;
    }
  }

  bool passes_over(std::string_view file_name) const {
    return phase_ == Phase::under_way && lists("md rst txt", file_name.substr(file_name.rfind('.') + 1));
  }

 private:
  enum class Phase { ahead, under_way, over };

  Phase phase_ = Phase::ahead;
};

}  // namespace joyride::policy
