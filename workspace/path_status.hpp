#pragma once

#include <fcntl.h>
#include <sys/stat.h>

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "policy/path_fact.hpp"

// The parts from which a fact about a path is made.
namespace joyride::workspace {

/// One `stat` of a path.
struct PathStatus {
  struct stat data {};
  int error = ENOENT;
  bool trusted = true;      ///< any later change must move the stamp
  std::string link_target;  ///< empty for anything but a link

  static PathStatus of(const std::string& path, policy::Links links);

  bool exists() const { return error == 0; }
  bool is_file() const { return S_ISREG(data.st_mode); }
  bool is_folder() const { return S_ISDIR(data.st_mode); }
  bool is_link() const { return S_ISLNK(data.st_mode); }
  std::uint64_t stamp() const;

  /// Whether the two agree in all that Aspect::kind covers.
  bool has_kind_of(const PathStatus& other) const;
};

/// Names with their DT_ types, sorted.
using FolderEntries = std::vector<std::pair<std::string, unsigned char>>;

/// The entries that `aspect` covers. Nothing if the folder cannot be read.
std::optional<FolderEntries> folder_entries(const std::string& path, policy::Aspect aspect);

policy::Digest digest_of(const FolderEntries& entries);

/// Nothing if the file cannot be read.
std::optional<policy::Digest> content_digest(const std::string& path);

/// `body` is the digest of the file's content or the folder's entries, where the aspect covers those.
policy::PathFact make_fact(std::string path, policy::Aspect aspect, policy::Links links, const PathStatus& status,
                           const policy::Digest& body = {});

/// Whether a shell would try to run the file.
bool is_program(const std::string& path);

}  // namespace joyride::workspace
