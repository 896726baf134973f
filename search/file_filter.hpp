#pragma once

#include "joyride/search.hpp"
#include "search/glob_set.hpp"

namespace joyride::search {

/// A grep's globs and file types. They narrow the scan, and never bring back what it left out.
class FileFilter {
 public:
  /// Throws an Error that names a bad glob or an unknown type.
  explicit FileFilter(const GrepRequest& request);

  bool admits_file(std::string_view path) const;

  /// Given that it admits the folders above.
  bool admits_folder(std::string_view path) const;

 private:
  GlobSet included_;
  GlobSet excluded_;
  GlobSet types_;
};

}  // namespace joyride::search
