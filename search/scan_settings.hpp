#pragma once

#include <chrono>

#include "joyride/config.hpp"
#include "workspace/git_excludes.hpp"

namespace joyride::search {

struct ScanSettings {
  std::chrono::milliseconds time_to_live{1000};  ///< zero turns shared scans off
  std::chrono::milliseconds empty_recheck{200};
  std::size_t most_scans = 16;
  std::size_t index_budget = static_cast<std::size_t>(Budgets().content_index);  ///< for all scans together
  workspace::GitEnvironment git{};
  std::string problem{};

  /// A value that is not understood turns shared scans off.
  static ScanSettings from(const policy::Environment& variables, ByteCount index_budget);
};

}  // namespace joyride::search
