#include "workspace/path_observer.hpp"

#include <fcntl.h>

#include <algorithm>
#include <cerrno>
#include <filesystem>

#include "workspace/file_stamp.hpp"
#include "workspace/folder.hpp"

namespace joyride::workspace {
namespace {

using policy::Aspect;
using policy::Digest;
using policy::Hasher;
using policy::Links;
using policy::PathFact;

constexpr std::size_t most_paths_named = 3;

struct Status {
  struct stat data {};
  int error = 0;

  Status(const std::string& path, Links links) {
    if (::fstatat(AT_FDCWD, path.c_str(), &data, links == Links::follow ? 0 : AT_SYMLINK_NOFOLLOW) != 0) {
      error = errno;
    }
  }

  std::uint64_t stamp() const { return error != 0 ? error : stamp_of(data); }
};

bool add_content(Hasher& hasher, const std::string& path) {
  const Descriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY));
  char buffer[65536];
  while (const auto size = TEMP_FAILURE_RETRY(::read(file.get(), buffer, sizeof buffer))) {
    if (size < 0) {
      return false;
    }
    hasher.add_raw({buffer, static_cast<std::size_t>(size)});
  }
  return true;
}

bool add_listing(Hasher& hasher, const std::string& path) {
  std::vector<std::pair<std::string, unsigned char>> entries;
  const bool whole = list_folder(open_folder(path), [&](auto name, auto type) { entries.emplace_back(name, type); });
  std::ranges::sort(entries);
  for (const auto& [name, type] : entries) {
    hasher.add(name).add(type);
  }
  return whole;
}

std::optional<Digest> state_of(const std::string& path, Aspect aspect, const Status& status) {
  const auto& data = status.data;
  Hasher hasher;
  hasher.add(status.error).add(data.st_mode).add(data.st_uid).add(data.st_gid);
  if (std::error_code ignored; S_ISLNK(data.st_mode)) {
    hasher.add(std::filesystem::read_symlink(path, ignored).native());
  }
  if (aspect == Aspect::metadata || aspect == Aspect::identity) {
    hasher.add(status.stamp()).add(data.st_nlink).add(data.st_blocks);
  }
  const bool reads = (aspect == Aspect::content || aspect == Aspect::identity) && S_ISREG(data.st_mode);
  const bool lists = (aspect == Aspect::listing || aspect == Aspect::identity) && S_ISDIR(data.st_mode);
  if ((reads && !add_content(hasher, path)) || (lists && !add_listing(hasher, path))) {
    return std::nullopt;
  }
  return hasher.finish();
}

bool holds(const PathFact& fact, Scrutiny scrutiny) {
  const Status status(fact.path, fact.links);
  // Blocks are allocated some time after the write, and no timestamp moves then.
  if (fact.stamp == status.stamp() && fact.aspect != Aspect::metadata) {
    return true;
  }
  const bool needs_reading = fact.aspect != Aspect::kind && fact.aspect != Aspect::metadata;
  if (needs_reading && (scrutiny == Scrutiny::stat_only || (scrutiny == Scrutiny::untouched && fact.stamp))) {
    return false;
  }
  return fact.state && fact.state == state_of(fact.path, fact.aspect, status);
}

}  // namespace

PathFact observe(std::string path, Aspect aspect, Links links) {
  const auto before = file_time_now();
  const Status status(path, links);
  PathFact fact{std::move(path), aspect, links};
  if (status.error != 0 || is_old_enough_to_trust(status.data, before)) {
    fact.stamp = status.stamp();
  }
  if (status.error == 0 && (aspect != Aspect::identity || !fact.stamp)) {
    fact.state = state_of(fact.path, aspect, status);
    fact.stamp = fact.state ? fact.stamp : std::nullopt;
  }
  return fact;
}

std::vector<std::string> changed_paths(const policy::PathFacts& facts, Scrutiny scrutiny) {
  std::vector<std::string> changed;
  facts.for_each([&](const PathFact& fact) {
    if (!holds(fact, scrutiny)) {
      changed.push_back(fact.path);
    }
    return changed.size() < most_paths_named;
  });
  return changed;
}

}  // namespace joyride::workspace
