#pragma once

#include <functional>
#include <map>
#include <string>
#include <unordered_map>
#include <vector>

#include "workspace/folder_walk.hpp"

namespace joyride::workspace {

/// Which folder each inotify watch stands on.
class WatchTable {
 public:
  /// Null for a watch that is not in the table.
  const std::string* path_of(int watch) const;
  const WatchedFolder* find(const std::string& path) const;
  std::size_t size() const { return folders_.size(); }

  /// Returns the path that the watch stood for until now, if there was one. That path leaves the table.
  std::optional<std::string> add(const std::string& path, WatchedFolder folder);

  /// Takes out the folders in a subtree that `keeps` does not accept, and returns their watches.
  std::vector<int> remove(const std::string& root, const std::function<bool(const std::string&)>& keeps);

 private:
  using Folders = std::map<std::string, WatchedFolder>;
  Folders folders_;
  std::unordered_map<int, Folders::iterator> by_watch_;
};

}  // namespace joyride::workspace
