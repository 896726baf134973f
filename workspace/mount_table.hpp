#pragma once

#include <set>
#include <string>
#include <vector>

#include "workspace/descriptor.hpp"

namespace joyride::workspace {

/// Mounting something over a watched folder raises no inotify event, so the table of mounts is followed too.
class MountTable {
 public:
  MountTable();

  /// The places where something was mounted or unmounted since the last call.
  std::vector<std::string> take_changes();

 private:
  Descriptor table_;
  std::set<std::string> lines_;
};

}  // namespace joyride::workspace
