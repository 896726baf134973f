#include "workspace/watch_table.hpp"

#include "policy/path_ranges.hpp"

namespace joyride::workspace {

const std::string* WatchTable::path_of(int watch) const {
  const auto found = by_watch_.find(watch);
  return found == by_watch_.end() ? nullptr : &found->second->first;
}

const WatchedFolder* WatchTable::find(const std::string& path) const {
  const auto found = folders_.find(path);
  return found == folders_.end() ? nullptr : &found->second;
}

std::optional<std::string> WatchTable::add(const std::string& path, WatchedFolder folder) {
  if (const auto* earlier = find(path)) {
    by_watch_.erase(earlier->watch);
  }
  std::optional<std::string> displaced;
  if (const auto node = by_watch_.extract(folder.watch)) {
    displaced = std::move(folders_.extract(node.mapped()).key());
  }
  by_watch_[folder.watch] = folders_.insert_or_assign(path, folder).first;
  return displaced;
}

std::vector<int> WatchTable::remove(const std::string& root, const std::function<bool(const std::string&)>& keeps) {
  std::vector<int> watches;
  if (const auto* folder = find(root); folder != nullptr && !keeps(root)) {
    watches.push_back(folder->watch);
  }
  for (const auto& [path, folder] : policy::below(folders_, root)) {
    if (!keeps(path)) {
      watches.push_back(folder.watch);
    }
  }
  for (const int watch : watches) {
    folders_.erase(by_watch_.extract(watch).mapped());
  }
  return watches;
}

}  // namespace joyride::workspace
