#include "search/file_filter.hpp"

#include <algorithm>

#include "joyride/error.hpp"
#include "policy/paths.hpp"
#include "search/file_types.hpp"
#include "search/glob_intent.hpp"

namespace joyride::search {

FileFilter::FileFilter(const GrepRequest& request, std::string_view folder)
    : base_(request.glob_base.empty() || request.glob_base.ends_with('/') ? request.glob_base
                                                                          : request.glob_base + '/') {
  const auto with_slash = std::string(folder) + '/';
  const auto start = with_slash.ends_with('/' + base_) ? folder.substr(0, folder.size() - base_.size()) : folder;
  for (const auto& glob : request.include_globs) {
    included_.add(glob_as_meant(glob, start));
  }
  for (const auto& glob : request.exclude_globs) {
    excluded_.add(glob_as_meant(glob, start));
  }
  for (const auto& name : request.types) {
    const auto* type = std::ranges::find(file_types, name, &FileType::name);
    if (type == file_types.end()) {
      throw Error("there is no file type \"" + name + "\"");
    }
    types_.add(type->glob);
  }
}

bool FileFilter::admits_file(std::string_view own_path) const {
  const auto name = policy::file_name(own_path);
  if (!types_.is_empty() && !types_.matches(own_path, name, false)) {
    return false;
  }
  if (included_.is_empty() && excluded_.is_empty()) {
    return true;
  }
  const auto path = based(own_path);
  for (std::string_view part = path; part.size() > base_.size(); part = policy::parent_path(part)) {
    if (excluded_.matches(part, policy::file_name(part), part.size() < path.size())) {
      return false;
    }
  }
  return included_.is_empty() || included_.matches(path, name, false);
}

bool FileFilter::admits_folder(std::string_view own_path) const {
  const auto path = based(own_path);
  return (included_.is_empty() || included_.admits_folder(path)) &&
         !excluded_.matches(path, policy::file_name(path), true);
}

}  // namespace joyride::search
