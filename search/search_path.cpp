#include "search/search_path.hpp"

#include <filesystem>

#include "joyride/error.hpp"
#include "policy/paths.hpp"

namespace joyride::search {

SearchPath resolve_search_path(const std::string& base, const std::string& path, bool allows_file) {
  const auto refuse = [&](const std::string& cause) {
    return Error("cannot search " + (path.empty() ? base : path) + ": " + cause);
  };
  if (path.find('\0') != std::string::npos) {
    throw Error("cannot search a path that holds a NUL byte");
  }
  std::error_code error;
  const auto canonical = std::filesystem::canonical(policy::join_path(base, path), error);
  if (error) {
    throw refuse(error.message());
  }
  const auto status = std::filesystem::status(canonical, error);
  if (is_directory(status)) {
    return {canonical};
  }
  if (!allows_file || !is_regular_file(status)) {
    throw refuse(allows_file ? "it is neither a folder nor a regular file" : "it is not a folder");
  }
  return {canonical.parent_path(), canonical.filename()};
}

std::string resolve_changed_path(const std::string& path) {
  const auto joined = std::filesystem::absolute(path);
  std::error_code error;
  std::string resolved = std::filesystem::weakly_canonical(joined, error);
  resolved = error ? joined.lexically_normal().native() : resolved;
  return resolved.size() > 1 && resolved.ends_with('/') ? resolved.substr(0, resolved.size() - 1) : resolved;
}

}  // namespace joyride::search
