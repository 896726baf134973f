#pragma once

#include "actors/context.hpp"

namespace joyride::actors {

/// Lends the shared scans to searches, and keeps them and their indexes up in the background.
class Scanner {
 public:
  using Messages = ToScanner;

  Scanner(Context& context, const search::ScanSettings& settings) : context_(context), scans_(settings) {}

  void handle(FilesChanged& message);
  void handle(InvalidateScans& message);
  void handle(BorrowScan& message);
  void handle(ReturnScan& message);
  void handle(UpkeepDue& message);
  void handle(UpkeepDone& message);
  void handle(FillScanStatus& message);
  /// Changes may have been lost.
  void recover() { scans_.clear(); }

 private:
  void keep_up();

  Context& context_;
  search::ScanCache scans_;
  bool timer_is_set_ = false;
};

/// Reads the process's variables, so it belongs on the host's own thread.
search::ScanSettings scan_settings(const Config& config);

}  // namespace joyride::actors
