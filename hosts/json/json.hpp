#pragma once

#include <nlohmann/json.hpp>
#include <string>
#include <string_view>

#include "joyride/config.hpp"

namespace joyride::hosts {

using Json = nlohmann::ordered_json;

/// Throws Error for malformed text, and for nesting past the limit.
Json parse_json(std::string_view text);

/// One line, without its end.
std::string to_line(const Json& json);

/// Whether this is a list that is text already. Its elements are binary blocks, each with the text of some whole
/// items. `to_line` understands one that only objects enclose.
bool is_written_list(const Json& json);

/// The same value with ordinary lists for the written ones, for code that looks at their items.
Json as_tree(Json json);

/// A string if the bytes are UTF-8, and otherwise {"bytes": base64}.
Json encode_text(std::string bytes);
/// Throws Error for any other JSON.
std::string decode_text(const Json& text);

inline double milliseconds(Duration time) {
  return std::chrono::duration<double, std::milli>(time).count();
}

}  // namespace joyride::hosts
