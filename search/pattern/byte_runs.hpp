#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace joyride::search {

/// Classes of bytes whose longest run the index records, so that it narrows a pattern such as `[0-9a-f]{32}`. Each
/// is the ends of its ASCII ranges, and holds all bytes beyond ASCII too.
constexpr std::array<std::string_view, 8> run_classes{"", "09", "AZ", "az", "09AFaf", "09AZ", "09AZaz", "09AZaz__"};

/// For each class, up to 255.
using RunLengths = std::array<std::uint8_t, run_classes.size()>;

constexpr bool is_in_run_class(std::size_t number, char32_t character) {
  const auto ends = run_classes[number];
  for (std::size_t i = 0; i < ends.size(); i += 2) {
    if (character >= static_cast<char32_t>(ends[i]) && character <= static_cast<char32_t>(ends[i + 1])) {
      return true;
    }
  }
  return character > 0x7f;
}

}  // namespace joyride::search
