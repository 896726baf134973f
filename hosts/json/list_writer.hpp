#pragma once

#include <charconv>
#include <concepts>
#include <string>
#include <string_view>

#include "hosts/json/json.hpp"

namespace joyride::hosts {

/// Writes a long JSON list straight to text, since a tree of many thousand rows costs more than the search that found
/// them. It puts the commas in by itself.
class ListWriter {
 public:
  /// Comes before each item of the list itself.
  ListWriter& next_item();

  ListWriter& open(char bracket) { return token({&bracket, 1}, false); }
  ListWriter& close(char bracket);
  /// The name must need no escapes.
  ListWriter& field(std::string_view name);

  /// As `encode_text` would have it.
  ListWriter& text(std::string_view bytes);
  ListWriter& literal(std::string_view json) { return token(json, true); }
  ListWriter& number(std::integral auto value) {
    char digits[24];
    return literal({digits, std::to_chars(std::begin(digits), std::end(digits), value).ptr});
  }

  /// A list for which `is_written_list` holds, unless it is empty.
  Json finish() &&;

 private:
  ListWriter& token(std::string_view json, bool ends_value);
  void end_block();

  Json blocks_ = Json::array();
  std::string block_;
  bool needs_comma_ = false;
};

}  // namespace joyride::hosts
