#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace joyride::search {

constexpr char32_t last_ascii = 0x7f;
constexpr char32_t last_character = 0x10ffff;

/// The only characters beyond ASCII that are another case of an ASCII letter.
constexpr char32_t kelvin_sign = 0x212a;
constexpr char32_t long_s = 0x17f;

bool has_rare_case_of_ascii(std::string_view text);

std::string utf8_of(char32_t character);

/// What `\w` matches.
bool is_word_character(char32_t character);

bool is_capital(char32_t character);

/// A set of Unicode characters.
class CharacterSet {
 public:
  struct Range {
    char32_t first;
    char32_t last;
  };

  CharacterSet() = default;
  CharacterSet(char32_t first, char32_t last) : ranges_{{first, last}} {}

  /// The class that `\d`, `\s` or `\w` names.
  static const CharacterSet& perl_class(char letter);

  /// A general category, a script or a binary property, as `\p{...}` names it.
  static std::optional<CharacterSet> property(std::string_view name);

  CharacterSet operator|(const CharacterSet& other) const;
  CharacterSet operator~() const;
  CharacterSet operator&(const CharacterSet& other) const { return ~(~*this | ~other); }
  CharacterSet operator-(const CharacterSet& other) const { return ~(~*this | other); }

  /// By Unicode's simple case folding.
  CharacterSet with_other_cases() const;

  bool contains(char32_t character) const;
  bool is_ascii() const { return ranges_.empty() || ranges_.back().last <= last_ascii; }
  std::size_t size() const;

  /// Sorted, and with gaps between them.
  const std::vector<Range>& ranges() const { return ranges_; }

 private:
  static CharacterSet where(const auto& holds);
  void append(Range range);

  std::vector<Range> ranges_;
};

}  // namespace joyride::search
