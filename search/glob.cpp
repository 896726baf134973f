#include "search/glob.hpp"

#include <fcntl.h>

#include <algorithm>

#include "search/glob_intent.hpp"
#include "search/glob_set.hpp"
#include "search/parallel.hpp"
#include "search/result_lists.hpp"

namespace joyride::search {
namespace {

/// Reads the times of entries in order, through their open folder, which saves the kernel most of each lookup.
class MtimeReader {
 public:
  explicit MtimeReader(const Scope& scope) : scope_(scope) {}

  std::int64_t mtime_us(const Page& page, const Entry& entry) {
    if (scope_.has_mtimes && !entry.traits.linked) {
      return entry.mtime_us;
    }
    if (const auto folder = page.path(entry).substr(0, entry.folder_length); !folder_ || folder != folder_path_) {
      folder_path_ = folder;
      folder_ = workspace::Descriptor(::openat(scope_.root(), (folder_path_ + ".").c_str(), O_PATH | O_CLOEXEC));
    }
    struct stat status {};
    const bool found = ::fstatat(folder_.get(), page.name(entry).data(), &status, AT_SYMLINK_NOFOLLOW) == 0;
    return found ? mtime_us_of(status) : entry.mtime_us;
  }

 private:
  const Scope& scope_;
  std::string folder_path_;
  workspace::Descriptor folder_;
};

GlobResult glob_in(const Scope& scope, const GlobRequest& request, const GlobSet& globs, const std::stop_token& stop) {
  const auto& limit = request.scan.limit;
  const bool wants_mtime = request.with_mtime || request.newest_first;
  std::vector<std::vector<GlobEntry>> found(scope.slices().size());
  std::atomic<std::size_t> count = 0;
  WorkCounter counter(found.size(), stop);
  run_on_threads(found.size() / (scope.has_mtimes ? 8 : 1), [&] {
    MtimeReader times(scope);
    while (const auto number = counter.next()) {
      const auto& [page, entries] = scope.slices()[*number];
      for (const auto& entry : entries) {
        if (entry.type == request.type.value_or(entry.type) && scope.admits(page, entry) &&
            globs.matches(scope.path(page, entry), page.name(entry), entry.type == EntryType::dir)) {
          const std::chrono::microseconds mtime(wants_mtime ? times.mtime_us(page, entry) : 0);
          found[*number].push_back(
              {std::string(scope.path(page, entry)), entry.type, decltype(GlobEntry::mtime)(mtime)});
        }
      }
      if (limit && !request.newest_first && (count += found[*number].size()) > *limit) {
        counter.finish_early();
      }
    }
  });
  GlobResult result{joined(std::move(found)), scope.facts()};
  if (request.newest_first) {
    std::ranges::stable_sort(result.entries, std::greater<>(), &GlobEntry::mtime);
  }
  result.facts.truncated = cut_to_limit(result.entries, limit);
  return result;
}

}  // namespace

GlobResult glob(const GlobRequest& request, ScanSource& source, const std::stop_token& stop) {
  GlobSet globs;
  globs.add(glob_as_meant(request.pattern, source.need.path.folder));
  const auto scope = source.open(stop, {[&](std::string_view folder) { return globs.admits_folder(folder); },
                                        [&](std::string_view name) { return globs.admits_name(name); }});
  auto result = glob_in(scope, request, globs, stop);
  if (const auto again = result.entries.empty() && !result.facts.truncated ? source.recheck(stop) : std::nullopt) {
    return glob_in(*again, request, globs, stop);
  }
  return result;
}

}  // namespace joyride::search
