#include "search/file_filter.hpp"

#include <algorithm>

#include "joyride/error.hpp"
#include "policy/paths.hpp"
#include "search/file_types.hpp"

namespace joyride::search {

FileFilter::FileFilter(const GrepRequest& request) {
  for (const auto& glob : request.include_globs) {
    included_.add(glob);
  }
  for (const auto& glob : request.exclude_globs) {
    excluded_.add(glob);
  }
  for (const auto& name : request.types) {
    const auto* type = std::ranges::find(file_types, name, &FileType::name);
    if (type == file_types.end()) {
      throw Error("there is no file type \"" + name + "\"");
    }
    types_.add(type->glob);
  }
}

bool FileFilter::admits_file(std::string_view path) const {
  const auto name = policy::file_name(path);
  if ((!included_.is_empty() && !included_.matches(path, name, false)) ||
      (!types_.is_empty() && !types_.matches(path, name, false))) {
    return false;
  }
  for (auto part = path; !part.empty() && !excluded_.is_empty(); part = policy::parent_path(part)) {
    if (excluded_.matches(part, policy::file_name(part), part.size() < path.size())) {
      return false;
    }
  }
  return true;
}

bool FileFilter::admits_folder(std::string_view path) const {
  return (included_.is_empty() || included_.admits_folder(path)) &&
         !excluded_.matches(path, policy::file_name(path), true);
}

}  // namespace joyride::search
