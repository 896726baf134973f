#pragma once

#include <unistd.h>

#include <cstdlib>
#include <string>

namespace joyride::hosts {

enum class Colour : std::uint8_t { red = 31, green = 32, yellow = 33 };

/// Plain unless stdout is a terminal that wants colour.
inline std::string in_colour(const std::string& text, Colour colour) {
  const char* refusal = std::getenv("NO_COLOR");
  const bool wanted = ::isatty(STDOUT_FILENO) != 0 && (refusal == nullptr || *refusal == '\0');
  return wanted ? "\x1b[" + std::to_string(static_cast<int>(colour)) + "m" + text + "\x1b[0m" : text;
}

}  // namespace joyride::hosts
