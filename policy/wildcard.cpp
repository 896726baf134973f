#include "policy/wildcard.hpp"

#include <algorithm>
#include <array>

#include "policy/utf8.hpp"

namespace joyride::policy {
namespace {

constexpr auto no_match = std::string_view::npos;

struct NamedClass {
  std::string_view name;
  std::string_view range_ends;
};

constexpr auto named_classes = std::to_array<NamedClass>({
    {"alnum", "09AZaz"},
    {"alpha", "AZaz"},
    {"blank", "\t\t  "},
    {"cntrl", "\x01\x1f\x7f\x7f"},
    {"digit", "09"},
    {"graph", "!~"},
    {"lower", "az"},
    {"print", " ~"},
    {"punct", "!/:@[`{~"},
    {"space", "\t\n\r\r  "},
    {"upper", "AZ"},
    {"xdigit", "09AFaf"},
});

Character first_unit(std::string_view text, Wildcard::Unit unit) {
  return first_character(unit == Wildcard::Unit::byte ? text.substr(0, 1) : text);
}

std::string_view name_at(std::string_view path, std::size_t start) {
  return path.substr(start, path.find('/', start) - start);
}

}  // namespace

class Wildcard::Parser {
 public:
  Parser(std::string_view pattern, Unit unit) : rest_(pattern), unit_(unit) {}

  std::optional<std::vector<Segment>> parse() {
    while (!rest_.empty()) {
      if (!parse_next()) {
        return std::nullopt;
      }
    }
    return std::move(segments_);
  }

  std::size_t left_after_first_token() { return parse_next() ? rest_.size() : 0; }

 private:
  bool skip(std::string_view text) {
    const bool found = rest_.starts_with(text);
    rest_.remove_prefix(found ? text.size() : 0);
    return found;
  }

  bool parse_next() {
    auto& tokens = segments_.back().tokens;
    if (skip("/") || skip("\\/")) {
      segments_.emplace_back();
    } else if (rest_.starts_with('*')) {
      parse_stars();
    } else if (skip("?")) {
      tokens.push_back({.kind = Token::Kind::set, .negated = true});
    } else if (skip("[")) {
      return parse_set(tokens.emplace_back(Token{.kind = Token::Kind::set}));
    } else if (skip("\\") && rest_.empty()) {
      return false;
    } else {
      if (tokens.empty() || tokens.back().kind != Token::Kind::text) {
        tokens.push_back({.kind = Token::Kind::text});
      }
      tokens.back().text += rest_.front();
      rest_.remove_prefix(1);
    }
    return true;
  }

  void parse_stars() {
    const auto count = std::min(rest_.find_first_not_of('*'), rest_.size());
    rest_.remove_prefix(count);
    const bool may_span = count > 1 && segments_.back().tokens.empty();
    if (may_span && rest_.starts_with('/')) {
      segments_.back().spans_folders = true;
      return;
    }
    // With no plain slash after it, `**` stands for one name at least.
    if (may_span && (rest_.empty() || rest_.starts_with("\\/"))) {
      segments_.back().spans_folders = true;
      segments_.emplace_back();
    }
    segments_.back().tokens.push_back({.kind = Token::Kind::star});
  }

  bool parse_set(Token& set) {
    set.negated = skip("!") || skip("^");
    do {
      if (const auto name = take_class_name()) {
        const auto* named = std::ranges::find(named_classes, *name, &NamedClass::name);
        if (named == named_classes.end()) {
          return false;
        }
        for (std::size_t i = 0; i < named->range_ends.size(); i += 2) {
          add_range(set, named->range_ends[i], named->range_ends[i + 1]);
        }
        continue;
      }
      const auto first = take_member();
      const auto last = !rest_.starts_with("-]") && skip("-") ? take_member() : first;
      if (!first || !last) {
        return false;
      }
      add_range(set, *first, std::max(*first, *last));
    } while (!skip("]"));
    return true;
  }

  std::optional<std::string_view> take_class_name() {
    const auto end = rest_.starts_with("[:") ? rest_.find(']') : no_match;
    if (end == no_match || end < 3 || rest_[end - 1] != ':') {
      return std::nullopt;
    }
    const auto name = rest_.substr(2, end - 3);
    rest_.remove_prefix(end + 1);
    return name;
  }

  std::optional<char32_t> take_member() {
    skip("\\");
    if (rest_.empty()) {
      return std::nullopt;
    }
    const auto member = first_unit(rest_, unit_);
    rest_.remove_prefix(member.length);
    return member.code;
  }

  static void add_range(Token& set, char32_t first, char32_t last) {
    for (; first <= last && first < set.low_members.size(); ++first) {
      set.low_members.set(first);
    }
    if (first <= last) {
      set.high_ranges.emplace_back(first, last);
    }
  }

  std::string_view rest_;
  Unit unit_;
  std::vector<Segment> segments_{1};
};

std::optional<Wildcard> Wildcard::parse(std::string_view pattern, Unit unit) {
  auto segments = Parser(pattern, unit).parse();
  if (!segments) {
    return std::nullopt;
  }
  Wildcard wildcard;
  wildcard.segments_ = std::move(*segments);
  wildcard.unit_ = unit;
  return wildcard;
}

std::size_t Wildcard::set_length(std::string_view text) {
  return text.size() - Parser(text, Unit::character).left_after_first_token();
}

bool Wildcard::Token::has(char32_t member) const {
  const auto holds = [&](const auto& range) { return range.first <= member && member <= range.second; };
  return negated != (member < low_members.size() ? low_members[member] : std::ranges::any_of(high_ranges, holds));
}

std::size_t Wildcard::matched_length(const Token& token, std::string_view text) const {
  if (token.kind == Token::Kind::text) {
    return text.starts_with(token.text) ? token.text.size() : no_match;
  }
  if (text.empty()) {
    return no_match;
  }
  const auto unit = first_unit(text, unit_);
  return token.has(unit.code) ? unit.length : no_match;
}

// On a mismatch only the latest star takes more: whatever an earlier one could take, it can too.
bool Wildcard::matches_name(const Segment& segment, std::string_view name) const {
  auto token = segment.tokens.begin();
  auto end = segment.tokens.end();
  if (token != end && end[-1].kind == Token::Kind::text) {
    const auto& suffix = (--end)->text;
    if (name.empty() || name.back() != suffix.back() || !name.ends_with(suffix)) {
      return false;
    }
    name.remove_suffix(suffix.size());
  }
  std::optional<decltype(token)> after_star;
  std::size_t star_end = 0;
  for (std::size_t at = 0; token != end || at < name.size();) {
    if (token != end && token->kind == Token::Kind::star) {
      if (++token == end) {
        return true;
      }
      after_star = token;
      star_end = at;
    } else if (const auto length = token == end ? no_match : matched_length(*token, name.substr(at));
               length != no_match) {
      at += length;
      ++token;
    } else if (after_star && star_end < name.size()) {
      token = *after_star;
      star_end = token->kind == Token::Kind::text ? name.find(token->text, star_end + 1)
                                                  : star_end + first_unit(name.substr(star_end), unit_).length;
      if (star_end == no_match) {
        return false;
      }
      at = star_end;
    } else {
      return false;
    }
  }
  return true;
}

// The same method one level up, with names for characters and `**` for the star.
bool Wildcard::matches(std::string_view path) const {
  auto segment = segments_.begin();
  std::optional<decltype(segment)> after_span;
  std::size_t span_end = 0;
  for (std::size_t at = 0; at <= path.size();) {
    const auto name = name_at(path, at);
    if (segment != segments_.end() && segment->spans_folders) {
      after_span = ++segment;
      span_end = at;
    } else if (segment != segments_.end() && matches_name(*segment, name)) {
      at += name.size() + 1;
      ++segment;
    } else if (after_span) {
      segment = *after_span;
      at = span_end += name_at(path, span_end).size() + 1;
    } else {
      return false;
    }
  }
  return segment == segments_.end();
}

std::string Wildcard::required_bytes() const {
  std::string bytes;
  for (const auto& token : segments_.back().tokens) {
    bytes += token.text;
  }
  return bytes;
}

bool Wildcard::admits_folder(std::string_view folder) const {
  auto segment = segments_.begin();
  for (std::size_t at = 0; at < folder.size() && !segment->spans_folders;) {
    const auto name = name_at(folder, at);
    if (!matches_name(*segment, name) || ++segment == segments_.end()) {
      return false;
    }
    at += name.size() + 1;
  }
  return true;
}

}  // namespace joyride::policy
