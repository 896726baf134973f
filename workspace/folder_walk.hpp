#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "workspace/file_stamp.hpp"
#include "workspace/inotify.hpp"

namespace joyride::workspace {

/// A walk that the change feed needs. It can run on any thread.
struct WalkOrder {
  std::uint64_t id;
  std::vector<std::string> roots;
  /// Null for a sweep, which only looks for writes that raised no event.
  std::shared_ptr<Inotify> inotify;
  FileTime changed_since = FileTime::max();
};

struct WatchedFolder {
  int watch;
  std::uint64_t identity;
  FileTime since;
};

struct WalkResult {
  std::uint64_t id;
  FileTime started;
  std::vector<std::pair<std::string, WatchedFolder>> folders{};
  /// Folders whose changes we would miss, with the reason.
  std::map<std::string, std::string> blind_spots{};
  /// Files that can be written by another path, with their inodes.
  std::map<std::string, std::uint64_t> linked_files{};
  std::vector<std::pair<std::string, FileTime>> changed_files{};
  std::vector<std::string> signposts{};
};

/// Whether a file of this name tells git something even in a folder that it ignores, or points it elsewhere.
constexpr bool is_signpost(std::string_view name) {
  return name == ".gitattributes" || name == ".git";
}

/// Watches each folder first and lists it second, so that nothing can slip between the two.
WalkResult walk(const WalkOrder& order, const std::stop_token& stop);

/// Sums up which folder is at the path, and who may enter it. Zero if there is none.
std::uint64_t folder_identity(const std::string& path);

/// The inode of a file that can be written by another path.
std::optional<std::uint64_t> linked_inode(const std::string& path);

}  // namespace joyride::workspace
