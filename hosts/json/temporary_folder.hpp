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
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
  }

  const std::string& path() const { return path_; }

 private:
  std::string path_;
};

}  // namespace joyride::hosts
