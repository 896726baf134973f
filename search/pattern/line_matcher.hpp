#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "search/pattern/syntax.hpp"

namespace re2 {
class RE2;
}

namespace joyride::search {

/// Decides whether one line matches, with RE2 unless the pattern is plain text. A byte that is not UTF-8 counts as the
/// Latin-1 character. For one thread: threads that shared it would contend for the lock on its automaton.
class LineMatcher {
 public:
  /// Throws an Error that names `pattern` if it is too large. A small one is compiled only when a line needs it.
  LineMatcher(const Syntax& syntax, std::string_view pattern);
  ~LineMatcher();

  bool matches(std::string_view line);

  /// The byte at which the first match in a matching line starts.
  std::size_t match_start(std::string_view line);

 private:
  struct Subject {
    const re2::RE2& program;
    std::string_view text;
  };

  Subject subject_for(std::string_view line);
  const re2::RE2& ascii_program();

  const Syntax& syntax_;
  std::string_view pattern_;
  std::vector<std::string> plain_texts_;
  std::unique_ptr<re2::RE2> ascii_program_;
  std::unique_ptr<re2::RE2> unicode_program_;  ///< `\w` alone takes half a millisecond to compile
  std::string rewritten_;
};

/// `\x{...}`, as RE2 and Hyperscan both read it.
std::string hex_escape(char32_t character);

/// The members of a set up to `last`, as the inside of a class in brackets.
std::string class_members(const CharacterSet& set, char32_t last);

}  // namespace joyride::search
