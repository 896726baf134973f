#include "search/find.hpp"

#include <algorithm>
#include <utility>

#include "search/fuzzy_scorer.hpp"
#include "search/parallel.hpp"
#include "search/result_lists.hpp"

namespace joyride::search {
namespace {

struct Scored {
  std::string_view path;
  int score;
  EntryType type;

  bool operator<(const Scored& other) const { return score != other.score ? score > other.score : path < other.path; }
};

/// Keeps the best few of many, and one more to show that there were more.
class Shortlist {
 public:
  explicit Shortlist(std::optional<std::size_t> limit) : limit_(limit.value_or(SIZE_MAX)) {}

  void offer(const Scored& scored) {
    if (heap_.size() > limit_) {
      if (!(scored < heap_.front())) {
        return;
      }
      std::pop_heap(heap_.begin(), heap_.end());
      heap_.pop_back();
    }
    heap_.push_back(scored);
    std::push_heap(heap_.begin(), heap_.end());
  }

  std::vector<Scored> take() { return std::exchange(heap_, {}); }

 private:
  std::size_t limit_;
  std::vector<Scored> heap_;
};

void score_slice(const Scope& scope, const Scope::Slice& slice, const FindRequest& request, FuzzyScorer& scorer,
                 Shortlist& best) {
  const auto& [page, entries] = slice;
  for (const auto& entry : entries) {
    if (!entry.follows_sibling || &entry == entries.data()) {
      const auto path = scope.path(page, entry);
      scorer.enter(path.substr(0, path.size() - entry.name_length));
    }
    if (scorer.may_match(entry.name_letters) && entry.type == request.type.value_or(entry.type) &&
        scope.admits(page, entry)) {
      if (const auto score = scorer.score(page.name(entry), entry.type == EntryType::dir)) {
        best.offer({scope.path(page, entry), *score, entry.type});
      }
    }
  }
}

FindResult find_in(const Scope& scope, const FindRequest& request, const std::stop_token& stop) {
  constexpr std::size_t pages_for_a_scoring_thread = 16;
  std::vector<std::vector<Scored>> found(scope.slices().size());
  WorkCounter counter(found.size(), stop);
  run_on_threads(found.size() / pages_for_a_scoring_thread, [&] {
    FuzzyScorer scorer(request.query);
    Shortlist best(request.scan.limit);
    std::optional<std::size_t> own_place;
    while (const auto number = counter.next()) {
      own_place = number;
      score_slice(scope, scope.slices()[*number], request, scorer, best);
    }
    if (own_place) {
      found[*own_place] = best.take();
    }
  });
  auto all = joined(std::move(found));
  std::sort(all.begin(), all.end());
  FindResult result{{}, scope.facts()};
  result.facts.truncated = cut_to_limit(all, request.scan.limit);
  for (const auto& [path, score, type] : all) {
    result.entries.push_back({std::string(path), type, score});
  }
  return result;
}

}  // namespace

FindResult find(const FindRequest& request, ScanSource& source, const std::stop_token& stop) {
  auto result = find_in(source.open(stop), request, stop);
  const bool found_nothing = result.entries.empty() && !result.facts.truncated;
  if (const auto again =
          found_nothing && !FuzzyScorer(request.query).is_empty() ? source.recheck(stop) : std::nullopt) {
    return find_in(*again, request, stop);
  }
  return result;
}

}  // namespace joyride::search
