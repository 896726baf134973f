#pragma once

#include <map>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "workspace/change.hpp"
#include "workspace/watch_table.hpp"

namespace joyride::workspace {

/// A write through a hard link raises an event only for the name that it went by. This keeps the files that have
/// other names, so that answers can `stat` them, and tells which writes a sweep found that no event announced.
class LinkedFiles {
 public:
  const std::map<std::string, std::uint64_t>& paths() const { return inodes_by_path_; }
  /// Moves whenever `paths` gains one.
  std::uint64_t version() const { return version_; }

  /// True if the inode is new to us, so that its other names have yet to be found.
  bool add(const std::string& path, std::uint64_t inode);
  void forget_subtree(const std::string& root);

  void note_event(const std::string& path);
  void compare(const WalkResult& sweep, const WatchTable& watches, std::vector<Change>& changes);

 private:
  std::map<std::string, std::uint64_t> inodes_by_path_;
  std::unordered_map<std::uint64_t, std::size_t> names_by_inode_;
  std::unordered_map<std::size_t, FileTime> last_events_by_path_hash_;
  std::uint64_t version_ = 0;
};

}  // namespace joyride::workspace
