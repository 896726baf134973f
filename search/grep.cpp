#include "search/grep.hpp"

#include <fcntl.h>

#include <algorithm>
#include <numeric>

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

/// How much of the limit a file takes up.
std::size_t weight_of(const GrepFile& file, const GrepRequest& request) {
  return request.output == GrepOutput::lines ? file.count : 1;
}

/// Joins the results of the batches, up to the limit. Those beyond it may be missing.
GrepResult gathered(std::span<std::unique_ptr<GrepResult>> batches, const GrepRequest& request, ScanFacts facts) {
  GrepResult result{.facts = facts};
  result.files.reserve(std::transform_reduce(batches.begin(), batches.end(), 0UL, std::plus<>(),
                                             [](const auto& batch) { return batch ? batch->files.size() : 0; }));
  auto room = request.scan.limit.value_or(SIZE_MAX);
  for (const auto& batch : batches) {
    result.files_read += batch->files_read;
    result.facts.skipped += batch->facts.skipped;
    std::ranges::move(batch->binary_matches, std::back_inserter(result.binary_matches));
    for (auto& file : batch->files) {
      if (weight_of(file, request) > room) {
        if (room > 0) {
          keep_matches(result.files.emplace_back(std::move(file)), room, request.lines_after);
        }
        result.facts.truncated = true;
        return result;
      }
      room -= weight_of(file, request);
      result.files.push_back(std::move(file));
    }
  }
  return result;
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

std::vector<Candidate> Grep::select(const Scope& scope) const {
  const IndexQuery query(pattern_.requirement());
  const auto& slices = scope.slices();
  const bool has_links = std::ranges::any_of(slices, [](auto& slice) { return slice.page.has_links_or_unreadable; });
  std::vector<std::vector<Candidate>> selected(slices.size());
  for_each_in_parallel(slices.size(), has_links ? 2 : pages_worth_a_thread, stop_,
                       [&](std::size_t number) { selected[number] = select(scope, slices[number], query); });
  return joined(std::move(selected));
}

std::vector<Candidate> Grep::select(const Scope& scope, const Scope::Slice& slice, const IndexQuery& query) const {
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
  const auto limit = request_.scan.limit;
  // Threads that work in one folder slow each other in the kernel. But a batch is read whole, even past the limit.
  const auto batch_size = limit ? 1 : std::clamp<std::size_t>(candidates.size() / 64, 1, 128);
  std::vector<std::unique_ptr<GrepResult>> batches((candidates.size() + batch_size - 1) / batch_size);
  std::atomic<std::size_t> total = 0;
  // Batches are taken in order, so those that were read when the limit is passed hold the first matches.
  WorkCounter counter(batches.size(), stop_);
  run_on_threads(candidates.size() / files_worth_a_thread, [&] {
    std::optional<FileSearcher> searcher;
    while (const auto number = counter.next()) {
      if (!searcher) {
        searcher.emplace(request_, pattern_, stop_);
      }
      auto& batch = *(batches[*number] = std::make_unique<GrepResult>());
      const auto rest = std::span(candidates).subspan(*number * batch_size);
      for (const auto& file : rest.first(std::min(batch_size, rest.size()))) {
        searcher->search(root, file, batch);
      }
      if (limit && !batch.files.empty() && (total += weight_of(batch.files.front(), request_)) > *limit) {
        counter.finish_early();
      }
    }
  });
  return gathered(batches, request_, facts);
}

}  // namespace joyride::search
