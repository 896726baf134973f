#pragma once

#include <mutex>
#include <optional>

#include "search/pattern/line_matcher.hpp"
#include "search/pattern/prefilter.hpp"
#include "search/pattern/text_finder.hpp"

namespace joyride::search {

/// A request's patterns, in the forms that the threads of one grep share.
class Pattern {
 public:
  /// One thread's part in the search.
  struct Progress {
    Prefilter::Scratch scratch;
    std::size_t bytes = 0;
  };

  /// Throws an Error that names a bad pattern, whether or not any file will be read.
  explicit Pattern(const GrepRequest& request);

  const Requirement& requirement() const { return requirement_; }

  LineMatcher new_matcher() const { return {syntax_, text_}; }

  /// As Prefilter::scan, by whichever means suits the amount of text so far.
  std::size_t scan(std::string_view text, Progress& progress, const Prefilter::Visit& visit) const;

 private:
  std::string text_;
  Syntax syntax_;
  Requirement requirement_;
  std::optional<TextFinder> finder_;
  bool finder_is_fastest_ = false;
  mutable std::once_flag compiled_;
  mutable std::optional<Prefilter> prefilter_;
};

}  // namespace joyride::search
