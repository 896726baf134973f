#pragma once

#include <memory>
#include <span>
#include <stop_token>

#include "search/scan/walker.hpp"
#include "workspace/change.hpp"

namespace joyride::search {

/// What one key's walk finds. It never changes: applying changes gives a new scan that shares nearly all its data.
struct Scan {
  ScanKey key;
  Listing listing;
  IgnoreRules::Pointer outer_rules;
  std::shared_ptr<const RulesByFolder> rules;
};

using ScanPointer = std::shared_ptr<const Scan>;

ScanPointer make_scan(const ScanKey& key, const workspace::GitEnvironment& environment, Walker::Options options,
                      const std::stop_token& stop);

struct UpdatedScan {
  ScanPointer scan;
  bool walked_again = false;
};

/// Looks again at the changed paths, and at the unwatched files that the ignore rules came from.
UpdatedScan update_scan(const ScanPointer& scan, std::span<const workspace::Change> changes,
                        const workspace::GitEnvironment& environment, const std::stop_token& stop);

/// Whether a change can alter what a walk of the root finds.
bool concerns(const workspace::Change& change, std::string_view root);

}  // namespace joyride::search
