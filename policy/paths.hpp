#pragma once

#include <string>
#include <string_view>

// Lexical operations on paths that have no trailing slash. std::filesystem::path allocates for each component.
namespace joyride::policy {

/// `path` itself if it is absolute.
inline std::string join_path(std::string_view folder, std::string_view path) {
  if (path.starts_with('/') || folder.empty()) {
    return std::string(path);
  }
  std::string joined(folder);
  if (!path.empty() && !joined.ends_with('/')) {
    joined += '/';
  }
  return joined.append(path);
}

constexpr std::string_view file_name(std::string_view path) {
  return path.substr(path.rfind('/') + 1);
}

/// Empty for a bare name. The root is its own parent.
constexpr std::string_view parent_path(std::string_view path) {
  const auto slash = path.rfind('/');
  return slash == std::string_view::npos ? std::string_view{} : path.substr(0, slash == 0 ? 1 : slash);
}

/// True also for the folder itself.
constexpr bool is_within(std::string_view path, std::string_view folder) {
  return path.starts_with(folder) && (path.size() == folder.size() || folder == "/" || path[folder.size()] == '/');
}

/// `path` unchanged if it lies elsewhere, and empty for the folder itself.
constexpr std::string_view relative_to(std::string_view path, std::string_view folder) {
  if (!is_within(path, folder)) {
    return path;
  }
  path.remove_prefix(folder.size());
  return path.substr(path.starts_with('/') ? 1 : 0);
}

}  // namespace joyride::policy
