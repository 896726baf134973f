#pragma once

#include <string>
#include <string_view>

#include "joyride/error.hpp"
#include "policy/utf8.hpp"

namespace joyride::search {

/// A place in a pattern's text, with the flags that are in force there.
class PatternCursor {
 public:
  struct Flags {
    bool ignore_case = false;
    bool unicode = true;
    bool verbose = false;
  };

  explicit PatternCursor(std::string_view pattern) : pattern_(pattern), rest_(pattern) {}

  std::string_view rest() const { return rest_; }

  bool skip(std::string_view text) {
    const bool found = rest_.starts_with(text);
    rest_.remove_prefix(found ? text.size() : 0);
    return found;
  }

  /// Passes over the spaces and comments that `(?x)` allows.
  void skip_blanks() {
    while (flags.verbose && (skip(" ") || skip("\t") || skip("\n") || skip("\r") || rest_.starts_with('#'))) {
      rest_.remove_prefix(rest_.starts_with('#') ? std::min(rest_.find('\n'), rest_.size()) : 0);
    }
  }

  char32_t take(std::string_view if_missing) {
    if (rest_.empty()) {
      fail(if_missing);
    }
    const auto character = policy::first_character(rest_);
    rest_.remove_prefix(character.length);
    return character.code;
  }

  /// The text before `end`, which is passed over too.
  std::string_view take_until(char end) {
    const auto text = rest_.substr(0, rest_.find(end));
    rest_.remove_prefix(text.size());
    take(std::string("a closing ") + end + " is missing");
    return text;
  }

  /// Bounds the recursion of all that reads the tree.
  void check_depth(std::size_t depth) const {
    constexpr std::size_t deepest = 250;
    if (depth > deepest) {
      fail("it is nested too deeply");
    }
  }

  [[noreturn]] void fail(std::string_view cause) const {
    throw Error("bad pattern \"" + std::string(pattern_) + "\": " + std::string(cause));
  }

  Flags flags;
  bool saw_literal = false;
  bool saw_capital = false;

 private:
  std::string_view pattern_;
  std::string_view rest_;
};

}  // namespace joyride::search
