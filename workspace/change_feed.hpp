#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "workspace/change.hpp"
#include "workspace/folder_walk.hpp"
#include "workspace/linked_files.hpp"
#include "workspace/mount_table.hpp"
#include "workspace/watch_table.hpp"

namespace joyride::workspace {

inline constexpr const char* still_settling = "its watches are being set up";

/// How far the feed can be believed about a tree. With neither field set, every change so far has been reported.
struct Coverage {
  /// A walk has yet to finish.
  bool settling = false;
  /// Why a part of the tree cannot be watched.
  std::optional<std::string> obstacle{};

  bool complete() const { return !settling && !obstacle; }
};

/// Reports every change under a set of roots. The kernel queues an event before the write returns, so a drain holds
/// all that happened before it. Whatever befalls a folder is handled one way: its subtree is walked again.
///
/// One thread owns the feed, and runs the walks that it orders elsewhere.
class ChangeFeed {
 public:
  /// Roots are canonical, and may nest or repeat.
  void watch(const std::string& root);
  void unwatch(const std::string& root);

  /// Notices a root that was replaced by a rename further up, which raises no event.
  void check_root(const std::string& root);
  std::vector<Change> drain();
  /// `matters` says whether a folder's subtree concerns the caller.
  Coverage coverage(const std::string& root, const std::function<bool(const std::string&)>& matters) const;

  bool is_walking() const { return !walking_.empty() || sweep_; }
  std::vector<WalkOrder> take_walks();
  /// Its changes come with the next drain.
  void finish(WalkResult result);
  /// Looks for writes that went through links which we did not know.
  void sweep();
  void retry_blind_spots();

  const LinkedFiles& linked_files() const { return links_; }
  /// The files for which `is_signpost` holds. Each is reported by name when its folder comes or goes.
  const std::set<std::string>& signposts() const { return signposts_; }
  /// Null until the first walk, and while the kernel refuses one.
  const std::shared_ptr<Inotify>& inotify() const { return inotify_; }

 private:
  struct Sweep {
    std::uint64_t id;
    /// It is looking for the other names of a new link, so answers must wait for it.
    bool awaited;
    std::optional<WalkResult> result{};
  };

  void handle(const InotifyEvent& event);
  void handle_file(std::string path, std::uint32_t mask);
  void unsettle(const std::string& folder);
  std::vector<std::string> take_walkable_folders();
  void install(const std::vector<std::string>& roots, WalkResult& result);
  void replace_signposts(const std::vector<std::string>& roots, const std::vector<std::string>& found);
  void drop_uncovered(const std::string& root);
  std::vector<std::string> outermost_roots() const;

  std::shared_ptr<Inotify> inotify_;
  std::optional<MountTable> mounts_;
  std::multiset<std::string> roots_;
  WatchTable watches_;
  LinkedFiles links_;
  std::set<std::string> signposts_;
  std::map<std::string, std::string> blind_spots_;

  std::set<std::string> unwalked_;
  /// The roots of the walks under way, with their ids.
  std::map<std::string, std::uint64_t> walking_;
  /// Events from watches that a walk has set and not yet reported.
  std::vector<InotifyEvent> early_events_;
  std::vector<InotifyEvent> events_;
  std::vector<Change> changes_;

  bool sweep_wanted_ = false;
  bool has_unmatched_link_ = false;
  std::optional<Sweep> sweep_;
  FileTime last_sweep_ = file_time_now();
};

}  // namespace joyride::workspace
