#include "search/pattern/pattern.hpp"

namespace joyride::search {

Pattern::Pattern(const GrepRequest& request)
    : text_(request.pattern), syntax_(parse_patterns(request)), requirement_(requirement_of(syntax_)) {
  new_matcher();
  if (const auto texts = best_texts(requirement_); !texts.empty() && texts.size() <= TextFinder::most_texts) {
    finder_.emplace(texts, syntax_.folds_case);
    // For more texts than these, or for short ones, the prefilter is faster once it is compiled.
    finder_is_fastest_ = texts.size() <= 2 && shortest_length(texts) >= shortest_rare_text;
  }
}

std::size_t Pattern::scan(std::string_view text, Progress& progress, const Prefilter::Visit& visit) const {
  // The finder and RE2 get through this much in the time that the prefilter takes to compile.
  constexpr std::size_t bytes_for_finder = 4 << 20;
  constexpr std::size_t bytes_for_re2 = 64 << 10;
  progress.bytes += text.size();
  if (finder_ && (finder_is_fastest_ || progress.bytes * finder_->size() <= bytes_for_finder)) {
    return finder_->scan(text, visit);
  }
  if (!finder_ && progress.bytes <= bytes_for_re2) {
    return 0;
  }
  std::call_once(compiled_, [this] { prefilter_.emplace(syntax_, requirement_); });
  const auto unfiltered = prefilter_->scan(text, progress.scratch, visit);
  return unfiltered == 0 && finder_ ? finder_->scan(text, visit) : unfiltered;
}

}  // namespace joyride::search
