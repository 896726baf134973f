#include "search/grep.hpp"

#include <fcntl.h>

#include <algorithm>

#include "search/file_searcher.hpp"
#include "search/parallel.hpp"
#include "search/result_lists.hpp"

namespace joyride::search {
namespace {

constexpr std::size_t pages_worth_a_thread = 24;
constexpr std::size_t files_worth_a_thread = 12;

bool has_stamp(int root, const char* path, std::uint64_t stamp) {
  struct stat status {};
  return ::fstatat(root, path, &status, AT_SYMLINK_NOFOLLOW) == 0 && workspace::stamp_of(status) == stamp;
}

/// Keeps the first `count` matches, with the context that belongs to them.
void keep_matches(GrepFile& file, std::size_t count, std::size_t lines_after) {
  auto end = file.lines.begin();
  for (file.count = 0; file.count < count; ++end) {
    file.count += end->is_context ? 0 : 1;
  }
  for (; lines_after > 0 && end->is_context; --lines_after) {
    ++end;
  }
  file.lines.erase(end, file.lines.end());
}

}  // namespace

Grep::Grep(const GrepRequest& request, ScanSource& source, std::stop_token stop)
    : request_(request),
      source_(source),
      stop_(std::move(stop)),
      pattern_(request),
      filter_(request, source.need.path.folder) {
  if (source.need.path.file.empty()) {
    scope_.emplace(source.open(stop_, {[this](std::string_view folder) { return filter_.admits_folder(folder); }}));
  }
}

GrepResult Grep::run() {
  if (!scope_) {
    const auto& [folder, file] = source_.need.path;
    return search(AT_FDCWD, {{(folder + '/' + file).c_str(), file, {}}}, {});
  }
  auto candidates = select(*scope_);
  if (auto again = candidates.empty() ? source_.recheck(stop_) : std::nullopt) {
    candidates = select(scope_.emplace(std::move(*again)));
  }
  return search(scope_->root(), candidates, scope_->facts());
}

std::vector<Grep::Candidate> Grep::select(const Scope& scope) const {
  const IndexQuery query(pattern_.requirement());
  const auto& slices = scope.slices();
  const bool has_links = std::ranges::any_of(slices, [](auto& slice) { return slice.page.has_links_or_unreadable; });
  std::vector<std::vector<Candidate>> selected(slices.size());
  for_each_in_parallel(slices.size(), has_links ? 2 : pages_worth_a_thread, stop_,
                       [&](std::size_t number) { selected[number] = select(scope, slices[number], query); });
  return joined(std::move(selected));
}

std::vector<Grep::Candidate> Grep::select(const Scope& scope, const Scope::Slice& slice,
                                          const IndexQuery& query) const {
  const auto& [page, entries] = slice;
  std::optional<Segment::Reader> index;
  if (const auto* segment = scope.index ? scope.index->segment_for(page) : nullptr) {
    if (index.emplace(*segment, query).rules_out(page) && !page.has_links_or_unreadable) {
      return {};
    }
  }
  std::vector<Candidate> candidates;
  for (const auto& entry : entries) {
    if (entry.type != EntryType::file || !scope.admits(page, entry)) {
      continue;
    }
    auto known = index ? index->answer(entry) : IndexAnswer();
    const char* path = page.path(entry).data();
    if ((known.may_match || entry.traits.linked) && filter_.admits_file(scope.path(page, entry)) &&
        (known.may_match || !has_stamp(scope.root(), path, known.stamp))) {
      candidates.push_back({path, scope.path(page, entry), std::move(known)});
    }
  }
  return candidates;
}

GrepResult Grep::search(int root, const std::vector<Candidate>& candidates, ScanFacts facts) const {
  using Outcome = FileSearcher::Outcome;
  const auto limit = request_.scan.limit.value_or(SIZE_MAX);
  const auto weight = [&](const GrepFile& file) { return request_.output == GrepOutput::lines ? file.count : 1; };
  std::vector<std::optional<Outcome>> outcomes(candidates.size());
  std::vector<std::unique_ptr<GrepFile>> found(candidates.size());
  std::atomic<std::size_t> total = 0;
  // Files are taken in order, so those that were read when the limit is passed hold the first matches.
  WorkCounter counter(candidates.size(), stop_);
  run_on_threads(candidates.size() / files_worth_a_thread, [&] {
    std::optional<FileSearcher> searcher;
    while (const auto number = counter.next()) {
      if (!searcher) {
        searcher.emplace(request_, pattern_, stop_);
      }
      outcomes[*number] = searcher->search(root, candidates[*number].path, candidates[*number].known);
      if (outcomes[*number] == Outcome::text_match) {
        found[*number] = std::make_unique<GrepFile>(searcher->take_found());
        if ((total += weight(*found[*number])) > limit) {
          counter.finish_early();
        }
      }
    }
  });
  GrepResult result{.facts = facts};
  auto room = limit;
  for (std::size_t number = 0; number < candidates.size() && !result.facts.truncated; ++number) {
    ++result.files_read;
    result.facts.skipped += outcomes[number] == Outcome::unreadable ? 1 : 0;
    if (outcomes[number] == Outcome::binary_match) {
      result.binary_matches.emplace_back(candidates[number].shown_path);
    } else if (auto& file = found[number]) {
      result.facts.truncated = weight(*file) > room;
      if (room == 0) {
        break;
      }
      if (result.facts.truncated) {
        keep_matches(*file, room, request_.lines_after);
      }
      room -= weight(*file);
      file->path = candidates[number].shown_path;
      result.files.push_back(std::move(*file));
    }
  }
  return result;
}

}  // namespace joyride::search
