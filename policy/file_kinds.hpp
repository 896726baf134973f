#pragma once

#include <string_view>

#include "policy/words.hpp"

namespace joyride::policy {

inline bool has_extension_in(std::string_view extensions, std::string_view name) {
  const auto dot = name.rfind('.');
  return dot != std::string_view::npos && lists(extensions, name.substr(dot + 1));
}

/// Or a report, or the log that a run is writing.
inline bool is_document(std::string_view name) {
  return has_extension_in("html log md out rst txt xml", name);
}

inline bool is_script(std::string_view name) {
  return has_extension_in("cjs cts js jsx mjs mts py pyc ts tsx", name);
}

}  // namespace joyride::policy
