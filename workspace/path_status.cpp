#include "workspace/path_status.hpp"

#include <algorithm>
#include <cerrno>
#include <filesystem>

#include "policy/private_paths.hpp"
#include "workspace/file_stamp.hpp"
#include "workspace/folder.hpp"

namespace joyride::workspace {

using policy::Aspect;

PathStatus PathStatus::of(const std::string& path, policy::Links links) {
  const auto before = file_time_now();
  PathStatus status;
  const int flags = links == policy::Links::follow ? 0 : AT_SYMLINK_NOFOLLOW;
  status.error = ::fstatat(AT_FDCWD, path.c_str(), &status.data, flags) == 0 ? 0 : errno;
  status.trusted = !status.exists() || is_old_enough_to_trust(status.data, before);
  if (std::error_code ignored; status.is_link()) {
    status.link_target = std::filesystem::read_symlink(path, ignored);
  }
  return status;
}

std::uint64_t PathStatus::stamp() const {
  return exists() ? stamp_of(data) : error;
}

bool PathStatus::has_kind_of(const PathStatus& other) const {
  return error == other.error && data.st_mode == other.data.st_mode && data.st_uid == other.data.st_uid &&
         data.st_gid == other.data.st_gid && link_target == other.link_target;
}

bool is_program(const std::string& path) {
  struct stat status {};
  return ::stat(path.c_str(), &status) == 0 && S_ISREG(status.st_mode) &&
         ::faccessat(AT_FDCWD, path.c_str(), X_OK, AT_EACCESS) == 0;
}

std::optional<FolderEntries> folder_entries(const std::string& path, Aspect aspect) {
  FolderEntries entries;
  const bool whole = list_folder(open_folder(path), [&](std::string_view name, unsigned char type) {
    if (aspect != Aspect::public_listing || policy::place_of(path, name).privacy == policy::Privacy::none) {
      entries.emplace_back(name, type);
    }
  });
  std::ranges::sort(entries);
  return whole ? std::optional(std::move(entries)) : std::nullopt;
}

policy::Digest digest_of(const FolderEntries& entries) {
  policy::Hasher hasher;
  for (const auto& [name, type] : entries) {
    hasher.add(name).add(type);
  }
  return hasher.finish();
}

std::optional<policy::Digest> content_digest(const std::string& path) {
  const Descriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY));
  policy::Hasher hasher;
  char buffer[65536];
  while (const auto size = TEMP_FAILURE_RETRY(::read(file.get(), buffer, sizeof buffer))) {
    if (size < 0) {
      return std::nullopt;
    }
    hasher.add_raw({buffer, static_cast<std::size_t>(size)});
  }
  return hasher.finish();
}

policy::PathFact make_fact(std::string path, Aspect aspect, policy::Links links, const PathStatus& status,
                           const policy::Digest& body) {
  policy::PathFact fact{std::move(path), aspect, links};
  // A folder's stamp moves with each name in it, and its kind needs no reading.
  if (aspect != Aspect::kind || !status.is_folder()) {
    (status.trusted ? fact.stamp : fact.young_stamp) = status.stamp();
  }
  if (!status.exists() || (aspect == Aspect::identity && status.trusted)) {
    return fact;
  }
  const auto& data = status.data;
  policy::Hasher hasher;
  hasher.add(data.st_mode).add(data.st_uid).add(data.st_gid).add(status.link_target).add(body);
  if (aspect == Aspect::metadata || aspect == Aspect::identity) {
    hasher.add(status.stamp()).add(data.st_nlink).add(data.st_blocks);
  } else if (aspect == Aspect::dated_content) {
    hasher.add(file_time(data.st_mtim).count());
  }
  fact.state = hasher.finish();
  return fact;
}

}  // namespace joyride::workspace
