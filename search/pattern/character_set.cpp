#include "search/pattern/character_set.hpp"

#include <unicase.h>
#include <unictype.h>
#include <unistr.h>

#include <algorithm>
#include <cctype>

#include "policy/words.hpp"

namespace joyride::search {
namespace {

/// Pairs each character with the one that stands for all its cases, where that is another.
const std::vector<std::pair<char32_t, char32_t>>& case_pairs() {
  static const auto pairs = [] {
    constexpr char32_t last_cased = 0x1e943;
    std::vector<std::pair<char32_t, char32_t>> found;
    for (char32_t character = 0; character <= last_cased; ++character) {
      const char32_t folded = uc_tolower(uc_toupper(character));
      // The dotted and the dotless i fold to i in Turkish only.
      if (folded != character && character != U'İ' && character != U'ı') {
        found.emplace_back(character, folded);
      }
    }
    return found;
  }();
  return pairs;
}

/// "old italic" becomes "Old_Italic".
std::string script_spelling(std::string_view name) {
  std::string spelling;
  for (const char letter : name) {
    const bool starts_word = spelling.empty() || spelling.back() == '_';
    const bool parts_words = letter == ' ' || letter == '-';
    spelling += parts_words ? '_' : starts_word ? static_cast<char>(std::toupper(letter)) : letter;
  }
  return spelling;
}

}  // namespace

std::string utf8_of(char32_t character) {
  std::uint8_t bytes[4];
  return {bytes, bytes + std::max(u8_uctomb(bytes, character, sizeof bytes), 0)};
}

bool has_rare_case_of_ascii(std::string_view text) {
  return policy::contains(text, utf8_of(kelvin_sign)) || policy::contains(text, utf8_of(long_s));
}

bool is_word_character(char32_t character) {
  constexpr auto categories = UC_CATEGORY_MASK_M | UC_CATEGORY_MASK_Nd | UC_CATEGORY_MASK_Pc;
  return uc_is_property_alphabetic(character) || uc_is_general_category_withtable(character, categories) ||
         character == U'\u200c' || character == U'\u200d';
}

bool is_capital(char32_t character) {
  return uc_is_property_uppercase(character);
}

CharacterSet CharacterSet::where(const auto& holds) {
  // Each of these stretches is unassigned or private throughout, so its first character speaks for it.
  constexpr Range uniform[] = {{0x32400, 0xdffff}, {0xe0200, 0xeffff}, {0xf0000, last_character}};
  CharacterSet set;
  const auto* stretch = std::begin(uniform);
  for (char32_t first = 0; first <= last_character;) {
    const auto last = first == stretch->first ? (stretch++)->last : first;
    if (holds(first)) {
      set.append({first, last});
    }
    first = last + 1;
  }
  return set;
}

const CharacterSet& CharacterSet::perl_class(char letter) {
  if (letter == 'd') {
    static const auto digits = where(uc_is_property_decimal_digit);
    return digits;
  }
  if (letter == 's') {
    static const auto spaces = where(uc_is_property_white_space);
    return spaces;
  }
  static const auto word = where(is_word_character);
  return word;
}

std::optional<CharacterSet> CharacterSet::property(std::string_view name) {
  const auto spelling = script_spelling(name.substr(name.find_first_of("=:") + 1));
  if (spelling == "Any" || spelling == "ASCII" || spelling == "Ascii") {
    return CharacterSet(0, spelling == "Any" ? last_character : last_ascii);
  }
  if (const auto category = uc_general_category_byname(spelling.c_str()); category.bitmask != 0) {
    return where([&](char32_t character) { return uc_is_general_category(character, category); });
  }
  if (const auto* script = uc_script_byname(spelling.c_str())) {
    return where([&](char32_t character) { return uc_is_script(character, script); });
  }
  if (const auto binary = uc_property_byname(spelling.c_str()); uc_property_is_valid(binary)) {
    return where(binary.test_fn);
  }
  return std::nullopt;
}

void CharacterSet::append(Range range) {
  if (!ranges_.empty() && range.first <= ranges_.back().last + 1) {
    ranges_.back().last = std::max(ranges_.back().last, range.last);
  } else {
    ranges_.push_back(range);
  }
}

CharacterSet CharacterSet::operator|(const CharacterSet& other) const {
  std::vector<Range> merged;
  std::ranges::merge(ranges_, other.ranges_, std::back_inserter(merged), {}, &Range::first, &Range::first);
  CharacterSet set;
  for (const auto range : merged) {
    set.append(range);
  }
  return set;
}

CharacterSet CharacterSet::operator~() const {
  CharacterSet set;
  char32_t next = 0;
  for (const auto [first, last] : ranges_) {
    if (first > next) {
      set.append({next, first - 1});
    }
    next = last + 1;
  }
  if (next <= last_character) {
    set.append({next, last_character});
  }
  return set;
}

CharacterSet CharacterSet::with_other_cases() const {
  std::vector<char32_t> others;
  if (is_ascii()) {  // the table takes a millisecond to make
    for (char32_t lower = 'a', upper = 'A'; lower <= 'z'; ++lower, ++upper) {
      if (contains(lower) || contains(upper)) {
        others.insert(others.end(), {lower, upper, lower == 'k' ? kelvin_sign : lower == 's' ? long_s : lower});
      }
    }
  } else {
    std::vector<char32_t> wanted;
    for (const auto& [character, folded] : case_pairs()) {
      if (contains(character) || contains(folded)) {
        wanted.push_back(folded);
      }
    }
    std::ranges::sort(wanted);
    for (const auto& [character, folded] : case_pairs()) {
      if (std::ranges::binary_search(wanted, folded)) {
        others.insert(others.end(), {character, folded});
      }
    }
  }
  std::ranges::sort(others);
  CharacterSet set;
  for (const auto character : others) {
    set.append({character, character});
  }
  return *this | set;
}

bool CharacterSet::contains(char32_t character) const {
  const auto range = std::ranges::lower_bound(ranges_, character, {}, &Range::last);
  return range != ranges_.end() && range->first <= character;
}

std::size_t CharacterSet::size() const {
  std::size_t size = 0;
  for (const auto [first, last] : ranges_) {
    size += last - first + 1;
  }
  return size;
}

}  // namespace joyride::search
