#pragma once

#include <filesystem>
#include <map>
#include <string>

#include "workspace/descriptor.hpp"

namespace joyride::testing {

/// The text of each C++ file below a folder, by its path from the project's root.
inline std::map<std::string, std::string> source_files(const std::string& folder) {
  std::map<std::string, std::string> files;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(SOURCE_DIR "/" + folder)) {
    if (entry.path().extension() == ".hpp" || entry.path().extension() == ".cpp") {
      files[entry.path().lexically_relative(SOURCE_DIR)] = workspace::read_file(entry.path()).value();
    }
  }
  return files;
}

inline std::string project_file(const std::string& path) {
  return workspace::read_file(SOURCE_DIR "/" + path).value();
}

}  // namespace joyride::testing
