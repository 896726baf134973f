#pragma once

#include "joyride/search.hpp"
#include "search/glob_set.hpp"

namespace joyride::search {

/// A grep's globs and file types. They narrow the scan, and never bring back what it left out.
class FileFilter {
 public:
  /// Throws an Error that names a bad glob or an unknown type.
  FileFilter(const GrepRequest& request, std::string_view folder);

  bool admits_file(std::string_view path) const;

  /// Given that it admits the folders above.
  bool admits_folder(std::string_view path) const;

 private:
  /// The path as the globs see it.
  std::string based(std::string_view path) const { return std::string(base_).append(path); }

  std::string base_;  ///< empty, or with a slash at its end
  GlobSet included_;
  GlobSet excluded_;
  GlobSet types_;
};

}  // namespace joyride::search
