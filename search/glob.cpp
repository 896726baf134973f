#include "search/glob.hpp"

#include <fcntl.h>

#include <algorithm>

#include "search/glob_intent.hpp"
#include "search/glob_set.hpp"
#include "search/parallel.hpp"
#include "search/result_lists.hpp"
#include "workspace/neighbours.hpp"

namespace joyride::search {
namespace {

std::int64_t mtime_us_in(const Scope& scope, const Page& page, const Entry& entry, workspace::Neighbours& neighbours) {
  // The feed does not report a folder's times.
  if (scope.has_mtimes && !entry.traits.linked && entry.type != EntryType::dir) {
    return entry.mtime_us;
  }
  const auto [folder, path] = neighbours.reach(scope.root(), page.path(entry));
  struct stat status {};
  return ::fstatat(folder, path, &status, AT_SYMLINK_NOFOLLOW) == 0 ? mtime_us_of(status) : entry.mtime_us;
}

GlobResult glob_in(const Scope& scope, const GlobRequest& request, const GlobSet& globs, const std::stop_token& stop) {
  const auto& limit = request.scan.limit;
  const bool wants_mtime = request.with_mtime || request.newest_first;
  std::vector<std::vector<GlobEntry>> found(scope.slices().size());
  std::atomic<std::size_t> count = 0;
  WorkCounter counter(found.size(), stop);
  run_on_threads(found.size() / (scope.has_mtimes ? 8 : 1), [&] {
    workspace::Neighbours neighbours;
    while (const auto number = counter.next()) {
      const auto& [page, entries] = scope.slices()[*number];
      for (const auto& entry : entries) {
        if (globs.admits_letters(entry.name_letters) && entry.type == request.type.value_or(entry.type) &&
            scope.admits(page, entry) &&
            globs.matches(scope.path(page, entry), page.name(entry), entry.type == EntryType::dir)) {
          const std::chrono::microseconds mtime(wants_mtime ? mtime_us_in(scope, page, entry, neighbours) : 0);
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
