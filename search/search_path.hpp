#pragma once

#include <string>

namespace joyride::search {

struct SearchPath {
  std::string folder;  ///< canonical
  std::string file{};  ///< its name, if the path is that of a file
};

/// Throws an Error that names the path, unless it leads to a folder or, where that is allowed, a regular file.
SearchPath resolve_search_path(const std::string& base, const std::string& path, bool allows_file);

/// Canonical as far as the path exists, so that one that was deleted still names its place.
std::string resolve_changed_path(const std::string& path);

}  // namespace joyride::search
