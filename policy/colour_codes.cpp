#include "policy/colour_codes.hpp"

#include <re2/re2.h>

namespace joyride::policy {

std::string without_colour_codes(std::string_view text, std::string_view filler) {
  static const RE2 sequence(R"(\x1b(?:\[[0-?]*[ -/]*[@-~]|[()][A-Z0-9]))", RE2::Latin1);
  std::string plain(text);
  if (has_colour_codes(text)) {
    RE2::GlobalReplace(&plain, sequence, filler);
  }
  return plain;
}

}  // namespace joyride::policy
