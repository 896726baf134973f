#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "joyride/config.hpp"
#include "joyride/task.hpp"

// What a host can cache besides commands. The values are its own bytes, in any format.
namespace joyride {

/// A search that the host runs itself, over files in the task's workspace.
struct SearchQuery {
  TaskId task;
  std::string query;
  std::string cwd{};
  std::vector<std::string> include_globs{};
  std::vector<std::string> exclude_globs{};
  bool case_sensitive = true;
  /// Names the searcher, its version and any other option that shapes the result.
  std::string implementation{};
};

/// Something computed from one file's content, such as its outline.
struct FileMetadataQuery {
  TaskId task;
  std::string path;
  /// Tells apart several things computed from one file.
  std::string topic{};
};

/// A difference between two versions of a file, named by their hashes.
struct DiffQuery {
  TaskId task;
  std::string path;
  std::string base_hash;
  std::string target_hash;
};

struct TaskEntryQuery {
  TaskId task;
  std::string name;
};

/// A named value that depends on nothing but its task.
struct TaskEntry {
  TaskId task;
  Generation generation;
  std::string name;
  std::string value;
  std::optional<Duration> time_to_live{};
};

/// Something temporary that has to be cleaned up, such as a file.
struct ScratchArtifact {
  TaskId task;
  Generation generation;
  std::string kind;
  /// The artifact or a description of it. It is checked for secrets and hashed, not kept.
  std::string content;
  ByteCount size;
  Duration time_to_live;
  /// Runs exactly once if the artifact is admitted. Otherwise it never runs, and the artifact is still the caller's.
  std::function<void()> cleanup;
};

}  // namespace joyride
