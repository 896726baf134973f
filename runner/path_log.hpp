#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "runner/background_hasher.hpp"
#include "runner/path_node.hpp"
#include "runner/process_table.hpp"

namespace joyride::runner {

/// Every path that a run touches, as a tree. It hears of each call before the kernel acts on it, so it sees the prior
/// state, but never learns whether the call succeeded.
class PathLog {
 public:
  PathLog(std::string workspace, policy::TempFolder temp_folder, ProcessTable& processes,
          std::function<bool(pid_t)> is_own_process);

  /// Walks an absolute path as the kernel would, and notes each folder and link on the way. Null if the path leads to
  /// nothing that a proof needs.
  PathNode* resolve(Tracee tracee, std::string path, policy::Links links);

  /// The path as the run would find it now.
  static workspace::PathStatus status_now(const PathNode& node);

  void note_use(Tracee tracee, PathNode& node, Use use);
  /// The run has listed the folder, or depends on its being empty.
  void note_listing(Tracee tracee, PathNode& folder);
  /// Comes before a change of any kind.
  void note_writer(Tracee tracee, PathNode& node);
  static void note_change(PathNode& node);
  static void note_overwrite(PathNode& node);
  void note_move(Tracee tracee, PathNode& from, PathNode& to);

  /// Ends the logging.
  PathNode& finish();

 private:
  PathNode& child_of(PathNode& folder, std::string_view name);
  void expose_unless_owner(Tracee tracee, PathNode& node);
  /// The ordinary path that one in /proc or /sys stands for. Empty if it is no input.
  std::string leave_generated(Tracee tracee, const std::string& path, policy::Links links) const;
  void copy_names(const PathNode& from, PathNode& to);

  std::string workspace_;
  policy::TempFolder temp_folder_;
  ProcessTable& processes_;
  std::function<bool(pid_t)> is_own_process_;
  PathNode root_;
  std::size_t size_ = 0;
  BackgroundHasher hasher_;
};

}  // namespace joyride::runner
