#pragma once

#include <atomic>
#include <map>
#include <memory>
#include <optional>
#include <string>

#include "policy/private_paths.hpp"
#include "policy/words.hpp"
#include "workspace/path_status.hpp"

namespace joyride::runner {

/// How much of a path's prior state a call can tell. Each includes the one before.
enum class Use : std::uint8_t { none, kind, status, content };

/// What a run has done with one canonical path.
struct PathNode {
  std::string path;
  PathNode* parent = nullptr;
  std::map<std::string, std::unique_ptr<PathNode>, std::less<>> children;
  /// What the path is by its name, and what it is after all who have come to it.
  policy::Place place;
  policy::Privacy privacy = policy::Privacy::none;
  bool in_workspace = false;
  bool on_local_filesystem = true;

  /// As it was before the run did anything to it.
  workspace::PathStatus before;
  std::optional<policy::Digest> content_before;
  std::optional<workspace::FolderEntries> listed;
  policy::Aspect listed_as = policy::Aspect::public_listing;
  Use use = Use::none;
  /// How often its status was taken, and how many of those times pytest's collector wanted only its type.
  int statuses = 0;
  int statuses_of_collector = 0;
  /// For each process that looked at the file: whether it also read it.
  std::map<pid_t, bool> has_read;

  /// The run has at least tried to change it.
  bool written = false;
  /// From here on the run can see only what it put there itself.
  bool overwritten = false;
  bool truncated = false;
  bool moved_away = false;
  bool timestamped = false;
  bool written_by_built_program = false;

  /// The hasher's thread fills in the digest, and then sets the flag.
  std::optional<policy::Digest> hashed_content;
  std::atomic<bool> is_hashed = false;

  bool is_build_folder() const { return children.contains(policy::build_folder_mark); }

  bool is_in_project() const {
    return in_workspace && !policy::contains(path, "/node_modules") && !policy::contains(path, "/site-packages/");
  }
};

}  // namespace joyride::runner
