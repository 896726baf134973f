#pragma once

#include <algorithm>
#include <string_view>

namespace joyride::policy {

/// Words separated by spaces, as a cell of a table. It needs no set-up when the program starts.
struct WordList {
  std::string_view words{};

  /// The first word that satisfies `wanted`, or an empty one.
  constexpr std::string_view find(auto&& wanted) const {
    for (auto rest = words; !rest.empty();) {
      const auto word = rest.substr(0, rest.find(' '));
      if (wanted(word)) {
        return word;
      }
      rest.remove_prefix(std::min(rest.size(), word.size() + 1));
    }
    return {};
  }

  constexpr bool contains(std::string_view word) const {
    return !find([&](std::string_view listed) { return listed == word; }).empty();
  }

  constexpr bool empty() const { return words.empty(); }
};

}  // namespace joyride::policy
