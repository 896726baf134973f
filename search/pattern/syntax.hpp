#pragma once

#include <cstdint>
#include <limits>
#include <vector>

#include "joyride/search.hpp"
#include "search/pattern/character_set.hpp"

namespace joyride::search {

/// A part of a regular expression. Groups, flags and greed are gone, since they do not decide whether a line matches.
struct Node {
  enum class Kind : std::uint8_t { character, line_start, line_end, boundary, no_boundary, sequence, choice, repeat };

  static constexpr std::size_t unbounded = std::numeric_limits<std::size_t>::max();

  Kind kind;
  CharacterSet set{};
  std::vector<Node> children{};
  std::size_t least = 1;
  std::size_t most = 1;
};

struct Syntax {
  Node root{Node::Kind::choice};
  bool folds_case = false;  ///< somewhere
  bool has_unicode_boundary = false;
};

/// Reads a request's patterns in ripgrep's syntax. Throws an Error that names a bad one.
Syntax parse_patterns(const GrepRequest& request);

}  // namespace joyride::search
