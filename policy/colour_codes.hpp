#pragma once

#include <string>
#include <string_view>

namespace joyride::policy {

constexpr bool has_colour_codes(std::string_view text) {
  return text.find('\x1b') != std::string_view::npos;
}

/// Puts `filler` in place of each terminal escape sequence.
std::string without_colour_codes(std::string_view text, std::string_view filler = "");

}  // namespace joyride::policy
