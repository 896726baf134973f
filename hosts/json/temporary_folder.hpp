#pragma once

#include <cstdlib>
#include <filesystem>
#include <string>

#include "joyride/error.hpp"

namespace joyride::hosts {

class TemporaryFolder {
 public:
  TemporaryFolder() : path_(std::filesystem::canonical(std::filesystem::temp_directory_path()) / "joyride-XXXXXX") {
    if (::mkdtemp(path_.data()) == nullptr) {
      throw Error("cannot create " + path_);
    }
  }
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder() {
    namespace fs = std::filesystem;
    std::error_code ignored;
    // Nothing can be removed from a read-only folder.
    for (fs::recursive_directory_iterator entry(path_, ignored); entry != end(entry); entry.increment(ignored)) {
      if (is_directory(entry->symlink_status(ignored))) {
        fs::permissions(*entry, fs::perms::owner_all, fs::perm_options::add, ignored);
      }
    }
    fs::remove_all(path_, ignored);
  }

  const std::string& path() const { return path_; }

 private:
  std::string path_;
};

}  // namespace joyride::hosts
