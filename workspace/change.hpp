#pragma once

#include <cstdint>
#include <string>

namespace joyride::workspace {

/// One report from the change feed. It says where to look again, not what is there now.
struct Change {
  enum class Kind : std::uint8_t {
    file,     ///< a file's bytes, mode, times or link count
    name,     ///< a file or link appeared, vanished or was replaced
    subtree,  ///< a folder appeared, vanished or changed its mode, or events were lost: all below it may differ
  };

  std::string path;  ///< absolute and canonical
  Kind kind;
};

}  // namespace joyride::workspace
