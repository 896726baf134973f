#pragma once

#include <mutex>
#include <optional>

#include "search/pattern/line_matcher.hpp"
#include "search/pattern/prefilter.hpp"

namespace joyride::search {

/// A request's patterns, in the forms that the threads of one grep share.
class Pattern {
 public:
  /// Throws an Error that names a bad pattern, whether or not any file will be read.
  explicit Pattern(const GrepRequest& request)
      : text_(request.pattern), syntax_(parse_patterns(request)), requirement_(requirement_of(syntax_)) {
    new_matcher();
  }

  const Requirement& requirement() const { return requirement_; }

  LineMatcher new_matcher() const { return {syntax_, text_}; }

  const Prefilter& prefilter() const {
    std::call_once(compiled_, [this] { prefilter_.emplace(syntax_, requirement_); });
    return *prefilter_;
  }

 private:
  std::string text_;
  Syntax syntax_;
  Requirement requirement_;
  mutable std::once_flag compiled_;
  mutable std::optional<Prefilter> prefilter_;
};

}  // namespace joyride::search
