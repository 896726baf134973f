#pragma once

#include <memory>
#include <string>
#include <vector>

#include "messages/reply.hpp"
#include "messages/token.hpp"
#include "search/scan_cache.hpp"

// The messages of glob, find and grep. interfaces.hpp says who takes each, and what for.
namespace joyride::messages {

/// Goes back to the scanner when its last copy goes.
using SharedScanSource = std::shared_ptr<search::ScanSource>;

struct FilesChanged {
  std::vector<workspace::Change> changes;
};

struct InvalidateScans {
  std::vector<std::string> paths;
  Reply<Done> reply;
};

struct BorrowScan {
  std::string workspace;
  search::ScanNeed need;
  Reply<SharedScanSource> reply;
  Token until_lent;
  /// The snapshot actor fills these in.
  search::Watch watch = search::Watch::none;
  std::vector<std::string> open_workspaces{};
  Token until_returned{};
};

struct ReturnScan {
  std::shared_ptr<const search::ScanSource> source;
};

struct UpkeepDue {};

struct UpkeepDone {
  std::shared_ptr<const search::Upkeep> upkeep;
};

struct FillScanStatus {
  std::string workspace;
  Reply<ScanStatus> reply;
  bool watched = false;
};

}  // namespace joyride::messages
