#pragma once

#include <bit>
#include <cstddef>
#include <string_view>

namespace joyride::policy {

struct Character {
  char32_t code;
  std::size_t length;
};

constexpr bool is_continuation_byte(char byte) {
  return (byte & 0xc0) == 0x80;
}

/// The first character of text that is not empty. A byte that begins no UTF-8 sequence stands for itself.
constexpr Character first_character(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text.front());
  const std::size_t length = std::countl_one(lead);
  if (length < 2 || length > 4 || length > text.size()) {
    return {lead, 1};
  }
  char32_t code = lead & (0x7f >> length);
  for (const char byte : text.substr(1, length - 1)) {
    if (!is_continuation_byte(byte)) {
      return {lead, 1};
    }
    code = code << 6 | (byte & 0x3f);
  }
  constexpr char32_t lowest_of_length[] = {0, 0, 0x80, 0x800, 0x10000};
  const bool is_valid = code >= lowest_of_length[length] && code <= 0x10ffff && (code < 0xd800 || code > 0xdfff);
  return is_valid ? Character{code, length} : Character{lead, 1};
}

}  // namespace joyride::policy
