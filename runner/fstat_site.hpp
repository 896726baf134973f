#pragma once

#include <optional>
#include <set>

#include "policy/runner_messages.hpp"
#include "runner/file_calls.hpp"

namespace joyride::runner {

/// Finds the C library's `fstat` among the calls of a run, so that the filter of a later run can let it pass. From 2.33
/// to 2.38, glibc makes it as a lookup of the empty path, and these are over a quarter of all the calls held up.
class FstatFinder {
 public:
  void consider(const Call& call);
  std::optional<policy::FstatSite> site() const { return site_; }

 private:
  std::set<std::uint64_t> tried_paths_;
  std::optional<policy::FstatSite> site_;
};

}  // namespace joyride::runner
