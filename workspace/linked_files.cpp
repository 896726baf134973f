#include "workspace/linked_files.hpp"

#include "policy/path_ranges.hpp"

namespace joyride::workspace {
namespace {

/// A ctime can be finer, and so later, than our reading of the clock that follows it.
constexpr auto clock_slack = std::chrono::milliseconds(10);
/// Forgetting an event costs one needless invalidation at most.
constexpr std::size_t most_events_noted = 50'000;

}  // namespace

bool LinkedFiles::add(const std::string& path, std::uint64_t inode) {
  forget_subtree(path);
  inodes_by_path_[path] = inode;
  ++version_;
  return ++names_by_inode_[inode] == 1;
}

void LinkedFiles::forget_subtree(const std::string& root) {
  if (inodes_by_path_.empty()) {
    return;
  }
  const auto release = [&](std::uint64_t inode) {
    if (--names_by_inode_[inode] == 0) {
      names_by_inode_.erase(inode);
    }
  };
  if (const auto found = inodes_by_path_.find(root); found != inodes_by_path_.end()) {
    release(found->second);
  }
  for (const auto& [path, inode] : policy::below(inodes_by_path_, root)) {
    release(inode);
  }
  policy::erase_subtree(inodes_by_path_, root);
}

void LinkedFiles::note_event(const std::string& path) {
  if (last_events_by_path_hash_.size() >= most_events_noted) {
    last_events_by_path_hash_.clear();
  }
  last_events_by_path_hash_[std::hash<std::string>{}(path)] = file_time_now();
}

void LinkedFiles::compare(const WalkResult& sweep, const WatchTable& watches, std::vector<Change>& changes) {
  for (const auto& [path, inode] : sweep.linked_files) {
    if (!inodes_by_path_.contains(path)) {
      add(path, inode);
      changes.push_back({path, Change::Kind::file});
    }
  }
  for (const auto& [path, changed] : sweep.changed_files) {
    const auto* folder = watches.find(std::string(policy::parent_path(path)));
    const auto event = last_events_by_path_hash_.find(std::hash<std::string>{}(path));
    const bool announced = event != last_events_by_path_hash_.end() && changed <= event->second + clock_slack;
    if (!announced && folder != nullptr && changed > folder->since + clock_slack) {
      changes.push_back({path, Change::Kind::file});
    }
  }
}

}  // namespace joyride::workspace
