#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "policy/words.hpp"

namespace joyride::search {

/// One bit for each letter, whatever its case. All other bytes share the last six bits.
using LetterSet = std::uint32_t;

inline LetterSet letters_of(std::string_view text) {
  static constexpr auto bits = [] {
    std::array<LetterSet, 256> table{};
    for (int byte = 0; byte < 256; ++byte) {
      const char lower = policy::ascii_lower(static_cast<char>(byte));
      table[byte] = LetterSet{1} << (lower >= 'a' && lower <= 'z' ? lower - 'a' : 26 + byte % 6);
    }
    return table;
  }();
  LetterSet letters = 0;
  for (const unsigned char byte : text) {
    letters |= bits[byte];
  }
  return letters;
}

}  // namespace joyride::search
