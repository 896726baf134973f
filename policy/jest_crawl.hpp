#pragma once

#include <string_view>

#include "policy/file_kinds.hpp"

namespace joyride::policy {

/// Follows one process. Jest takes the `lstat` of every file in the project, and has no use for that of a document.
/// From its first listing until it reads one of the project's files, none of the project's code can be the one to ask.
class JestCrawl {
 public:
  void note_read(std::string_view path, bool in_project) {
    // Long before it loads the runner, jest looks for a package.json beside it. A worker loads it, and never crawls.
    const bool is_runner =
        path.ends_with(".js") && (contains(path, "/jest-runner/build/") || contains(path, "/jest-circus/build/"));
    if (is_runner || (phase_ == Phase::under_way && in_project)) {
      phase_ = Phase::over;
    } else if (phase_ == Phase::ahead && contains(path, "/jest-haste-map/build/")) {
      phase_ = Phase::loaded;
    }
  }

  void note_listing_in_project() { phase_ = phase_ == Phase::loaded ? Phase::under_way : phase_; }

  bool is_under_way() const { return phase_ == Phase::under_way; }
  bool passes_over(std::string_view file_name) const { return is_under_way() && is_document(file_name); }

 private:
  enum class Phase { ahead, loaded, under_way, over };

  Phase phase_ = Phase::ahead;
};

}  // namespace joyride::policy
