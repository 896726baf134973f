#include "search/pattern/class_syntax.hpp"

#include <cctype>
#include <charconv>
#include <optional>

#include "policy/wildcard.hpp"

namespace joyride::search {
namespace {

constexpr std::string_view unclosed_class = "a closing ] is missing";

CharacterSet in_all_cases(const PatternCursor& cursor, const CharacterSet& set) {
  if (!cursor.flags.ignore_case) {
    return set;
  }
  return cursor.flags.unicode ? set.with_other_cases() : set | (set.with_other_cases() & CharacterSet(0, last_ascii));
}

char32_t as_literal(PatternCursor& cursor, char32_t character) {
  cursor.saw_literal = true;
  cursor.saw_capital |= is_capital(character);
  return character;
}

char32_t parse_hex(PatternCursor& cursor, std::size_t width) {
  const bool braced = cursor.skip("{");
  const auto digits = braced ? cursor.take_until('}') : cursor.rest().substr(0, width);
  std::uint32_t code = 0;
  const auto [end, error] = std::from_chars(digits.begin(), digits.end(), code, 16);
  if (error != std::errc() || end != digits.end() || (!braced && digits.size() != width) || utf8_of(code).empty()) {
    cursor.fail("\"" + std::string(digits) + "\" is not the hexadecimal code of a character");
  }
  if (!cursor.flags.unicode && code > last_ascii) {
    cursor.fail("lines are matched as characters, so bytes above \\x7F cannot be named");
  }
  cursor.skip(braced ? "" : digits);
  return code;
}

/// A literal, or an escape that stands for one character.
char32_t parse_literal(PatternCursor& cursor) {
  if (!cursor.skip("\\")) {
    return as_literal(cursor, cursor.take(unclosed_class));
  }
  constexpr std::u32string_view control_letters = U"afnrtv";
  constexpr std::u32string_view controls = U"\a\f\n\r\t\v";
  const auto letter = cursor.take("it ends in a lone \\");
  if (const auto control = control_letters.find(letter); control != std::u32string_view::npos) {
    return as_literal(cursor, controls[control]);
  }
  if (letter == 'x' || letter == 'u' || letter == 'U') {
    return as_literal(cursor, parse_hex(cursor, letter == 'x' ? 2 : letter == 'u' ? 4 : 8));
  }
  if (letter >= '0' && letter <= '9') {
    cursor.fail("backreferences are not supported");
  }
  if (letter == '<' || letter == '>') {
    cursor.fail(R"(\< and \> are not supported: use \b)");
  }
  if (letter > last_ascii || std::isalpha(static_cast<int>(letter)) != 0) {
    cursor.fail("\\" + utf8_of(letter) + " is not an escape");
  }
  return as_literal(cursor, letter);
}

/// `\d`, `\s`, `\w`, `\p` and their capital forms.
std::optional<CharacterSet> parse_class_escape(PatternCursor& cursor) {
  const auto escape = cursor.rest().substr(0, 2);
  if (escape.size() < 2 || escape[0] != '\\' || escape.find_first_of("dDsSwWpP") != 1) {
    return std::nullopt;
  }
  cursor.skip(escape);
  const auto letter = static_cast<char>(std::tolower(escape[1]));
  const bool negated = letter != escape[1];
  if (letter != 'p') {
    const auto set =
        CharacterSet::perl_class(letter) & CharacterSet(0, cursor.flags.unicode ? last_character : last_ascii);
    return negated ? ~set : set;
  }
  const auto name = cursor.skip("{") ? std::string(cursor.take_until('}')) : utf8_of(cursor.take("\\p needs a name"));
  const auto set = CharacterSet::property(name);
  if (!set) {
    cursor.fail("there is no Unicode property \"" + name + "\"");
  }
  return negated != (name.find("!=") != std::string::npos) ? ~in_all_cases(cursor, *set) : in_all_cases(cursor, *set);
}

/// `[:alpha:]` and its like, which globs have too.
std::optional<CharacterSet> parse_ascii_class(PatternCursor& cursor) {
  const auto whole = cursor.rest().substr(0, cursor.rest().find(']') + 1);
  if (whole.size() < 5 || !whole.starts_with("[:") || !whole.ends_with(":]")) {
    return std::nullopt;
  }
  const bool negated = whole[2] == '^';
  const std::string name(whole.substr(negated ? 3 : 2));
  const auto wildcard = policy::Wildcard::parse(name == "word:]"    ? "[[:alnum:]_]"
                                                : name == "space:]" ? "[[:space:]\v\f]"
                                                : name == "ascii:]" ? "[[:cntrl:][:print:]]"
                                                                    : "[[:" + name + "]");
  if (!wildcard) {
    return std::nullopt;
  }
  CharacterSet set;
  for (char32_t character = 1; character <= last_ascii; ++character) {
    set = wildcard->admits_name(utf8_of(character)) ? set | CharacterSet(character, character) : set;
  }
  cursor.skip(whole);
  return negated ? ~in_all_cases(cursor, set) : in_all_cases(cursor, set);
}

CharacterSet parse_brackets(PatternCursor& cursor, std::size_t depth);

bool is_at_set_operator(const PatternCursor& cursor) {
  return cursor.rest().starts_with("&&") || cursor.rest().starts_with("--") || cursor.rest().starts_with("~~");
}

CharacterSet parse_class_item(PatternCursor& cursor, std::size_t depth) {
  if (auto set = parse_ascii_class(cursor)) {
    return *set;
  }
  if (auto set = parse_class_escape(cursor)) {
    return *set;
  }
  if (cursor.skip("[")) {
    return parse_brackets(cursor, depth + 1);
  }
  const auto first = parse_literal(cursor);
  const bool is_range = !cursor.rest().starts_with("-]") && !is_at_set_operator(cursor) && cursor.skip("-");
  const auto last = is_range ? parse_literal(cursor) : first;
  if (last < first) {
    cursor.fail("the range " + utf8_of(first) + "-" + utf8_of(last) + " runs backwards");
  }
  return in_all_cases(cursor, {first, last});
}

CharacterSet parse_class_items(PatternCursor& cursor, std::size_t depth) {
  CharacterSet set;
  for (cursor.skip_blanks(); !cursor.rest().starts_with(']') && !is_at_set_operator(cursor); cursor.skip_blanks()) {
    set = set | parse_class_item(cursor, depth);
  }
  return set;
}

CharacterSet parse_brackets(PatternCursor& cursor, std::size_t depth) {
  cursor.check_depth(depth);
  const bool negated = cursor.skip("^");
  auto set = cursor.skip("]") ? CharacterSet(']', ']') : CharacterSet();
  while (cursor.skip("-")) {
    set = set | CharacterSet('-', '-');
  }
  set = set | parse_class_items(cursor, depth);
  while (!cursor.skip("]")) {
    const auto operation = cursor.rest().substr(0, 2);
    cursor.skip(operation);
    const auto other = parse_class_items(cursor, depth);
    set = operation == "&&" ? set & other : operation == "--" ? set - other : (set | other) - (set & other);
  }
  return negated ? ~set : set;
}

CharacterSet within_a_line(const PatternCursor& cursor, const CharacterSet& set) {
  if (!set.contains('\n')) {
    return set;
  }
  if (set.size() == 1) {
    cursor.fail("a match lies within one line, so it cannot hold a line break");
  }
  return set - CharacterSet('\n', '\n');
}

}  // namespace

CharacterSet parse_character(PatternCursor& cursor) {
  if (cursor.skip(".")) {
    return within_a_line(cursor, ~CharacterSet());
  }
  if (cursor.skip("[")) {
    return within_a_line(cursor, parse_brackets(cursor, 0));
  }
  if (const auto set = parse_class_escape(cursor)) {
    return within_a_line(cursor, *set);
  }
  const auto literal = parse_literal(cursor);
  return within_a_line(cursor, in_all_cases(cursor, {literal, literal}));
}

CharacterSet parse_fixed_character(PatternCursor& cursor) {
  const auto literal = as_literal(cursor, cursor.take("it ends early"));
  return within_a_line(cursor, in_all_cases(cursor, {literal, literal}));
}

}  // namespace joyride::search
