#pragma once

#include <stop_token>

#include "search/scan_source.hpp"

namespace joyride::search {

/// One step of background work on a watched scan: making it, applying its changes, or indexing some of it.
struct Upkeep {
  Lease lease;
  std::shared_ptr<const ScanSettings> settings;
  IndexScope scope;
  std::size_t index_budget;
  bool succeeded = false;

  /// Works on threads of the lowest priority, and waits for them. A failure shows in `succeeded` only: searches then do
  /// the work.
  void run(const std::stop_token& stop);
};

}  // namespace joyride::search
