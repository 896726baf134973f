#pragma once

#include <string>

#include "policy/wire.hpp"
#include "workspace/path_status.hpp"

namespace joyride::workspace {

/// Equal in two processes if a path means the same file to both.
inline std::string filesystem_view() {
  policy::WireWriter writer;
  for (const auto* place : {"/proc/self/ns/mnt", "/"}) {
    const auto status = PathStatus::of(place, policy::Links::follow);
    writer(status.data.st_dev, status.data.st_ino);
  }
  return writer.take();
}

}  // namespace joyride::workspace
