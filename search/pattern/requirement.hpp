#pragma once

#include <string>
#include <vector>

#include "search/pattern/byte_runs.hpp"
#include "search/pattern/syntax.hpp"

namespace joyride::search {

/// What the bytes of every matching line hold. If the pattern folds case, texts are in ASCII lower case, and a line
/// with a Kelvin sign or a long s may match without meeting it.
struct Requirement {
  enum class Kind : std::uint8_t { all, any, text, runs };

  Kind kind = Kind::all;  ///< `all` of no children is met by every line
  std::vector<Requirement> children{};
  std::string text{};
  bool folds_case = false;
  RunLengths runs{};
};

Requirement requirement_of(const Syntax& syntax);

/// Texts of which each matching line holds one, chosen to be long. Empty if there are none.
std::vector<std::string> best_texts(const Requirement& requirement);

std::size_t shortest_length(const std::vector<std::string>& texts);

}  // namespace joyride::search
