#pragma once

#include <fcntl.h>

#include <string>
#include <string_view>

#include "workspace/descriptor.hpp"

namespace joyride::workspace {

/// Reaches paths that come in order through their folder, which spares the kernel most of each lookup.
class Neighbours {
 public:
  /// The first two arguments of a call such as `openat`.
  struct Place {
    int folder;
    const char* path;
  };

  /// The path is relative to `root`, which stays the same, and ends in a NUL. Valid until the next call.
  Place reach(int root, std::string_view path) {
    constexpr int visits_worth_an_open = 4;
    const auto folder = path.substr(0, path.rfind('/') + 1);
    if (folder != folder_path_) {
      folder_path_ = folder;
      folder_ = Descriptor();
      visits_ = 0;
    }
    if (++visits_ == visits_worth_an_open && !folder.empty()) {
      folder_ = Descriptor(::openat(root, folder_path_.c_str(), O_PATH | O_DIRECTORY | O_CLOEXEC));
    }
    return folder_ && folder != path ? Place{folder_.get(), &path[folder.size()]} : Place{root, path.data()};
  }

 private:
  std::string folder_path_;
  Descriptor folder_;
  int visits_ = 0;
};

}  // namespace joyride::workspace
