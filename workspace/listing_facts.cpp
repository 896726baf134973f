#include "workspace/listing_facts.hpp"

#include <dirent.h>

#include <filesystem>

#include "policy/paths.hpp"
#include "policy/system_paths.hpp"
#include "workspace/file_stamp.hpp"
#include "workspace/folder.hpp"
#include "workspace/path_observer.hpp"

namespace joyride::workspace {
namespace {

using policy::Aspect;
using policy::Links;

/// `ls -l` shows the year in place of the hour once a file is half a year old, and for a file from the future.
bool may_change_date_format(const struct stat& status) {
  using namespace std::chrono_literals;
  constexpr auto half_year = std::chrono::duration_cast<FileTime>(std::chrono::years(1)) / 2;
  const auto age = std::chrono::system_clock::now().time_since_epoch() - file_time(status.st_mtim);
  return age < 0s || (age > half_year - 24h && age < half_year + 1min);
}

}  // namespace

std::optional<policy::Cause> record_listing(const std::string& path, ListingDepth depth, policy::PathFacts& facts) {
  // A larger folder takes about as long to hash as to list, so any change to it counts.
  constexpr off_t largest_hashed_folder = 16 * 1024L;
  struct stat status {};
  const bool is_folder = ::stat(path.c_str(), &status) == 0 && S_ISDIR(status.st_mode);
  // In /proc/self, we would see our own process.
  if (policy::is_generated(std::filesystem::path(path).lexically_normal().native()) ||
      (status.st_mode != 0 && !is_on_local_filesystem(path))) {
    return policy::Cause{Reason::unprovable_input, path + " is not on a local filesystem"};
  }
  facts.add(observe(path, Aspect::kind, Links::keep));
  if (depth == ListingDepth::names) {
    facts.add(observe(path, is_folder && status.st_size > largest_hashed_folder ? Aspect::identity : Aspect::listing));
    return std::nullopt;
  }
  std::optional<policy::Cause> obstacle;
  const auto record_details = [&](const std::string& entry) {
    facts.add(observe(entry, Aspect::metadata, Links::keep));
    if (::lstat(entry.c_str(), &status) == 0 && may_change_date_format(status)) {
      obstacle = {Reason::unprovable_input, "the date of " + entry + " is about to change its format"};
    }
    if (S_ISLNK(status.st_mode)) {
      facts.add(observe(entry, Aspect::kind));
    }
  };
  record_details(path);
  if (is_folder) {
    facts.add(observe(path, Aspect::listing));
    record_details(path + "/.");
    record_details(path + "/..");
    list_folder(open_folder(path), [&](auto name, auto) { record_details(policy::join_path(path, name)); });
  }
  return obstacle;
}

}  // namespace joyride::workspace
