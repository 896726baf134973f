#include "search/pattern/syntax.hpp"

#include <algorithm>
#include <charconv>

#include "search/pattern/class_syntax.hpp"

namespace joyride::search {
namespace {

Node parent_of(Node::Kind kind, Node child) {
  Node parent{kind};
  parent.children.push_back(std::move(child));
  return parent;
}

class RegexParser {
 public:
  RegexParser(std::string_view pattern, bool ignore_case, Syntax& syntax) : cursor_(pattern), syntax_(syntax) {
    cursor_.flags.ignore_case = ignore_case;
  }

  const PatternCursor& cursor() const { return cursor_; }

  Node parse_fixed() {
    Node sequence{Node::Kind::sequence};
    while (!cursor_.rest().empty()) {
      sequence.children.push_back({Node::Kind::character, parse_fixed_character(cursor_)});
    }
    return sequence;
  }

  Node parse() {
    auto node = parse_choice(0);
    if (!cursor_.rest().empty()) {
      cursor_.fail("a ) closes no group");
    }
    if (has_ascii_boundary_ && syntax_.has_unicode_boundary) {
      cursor_.fail(R"(\b cannot be used both with and without (?-u))");
    }
    return node;
  }

 private:
  Node parse_choice(std::size_t depth) {
    cursor_.check_depth(depth);
    Node choice{Node::Kind::choice};
    do {
      choice.children.push_back(parse_sequence(depth));
    } while (cursor_.skip("|"));
    return choice.children.size() == 1 ? std::move(choice.children.front()) : std::move(choice);
  }

  bool is_at_any_of(std::string_view characters) {
    cursor_.skip_blanks();
    return cursor_.rest().substr(0, 1).find_first_of(characters) == 0;
  }

  Node parse_sequence(std::size_t depth) {
    Node sequence{Node::Kind::sequence};
    while (!is_at_any_of("|)") && !cursor_.rest().empty()) {
      auto node = parse_atom(depth);
      for (auto nesting = depth; is_at_any_of("*+?{"); cursor_.check_depth(++nesting)) {
        node = parse_repeat(std::move(node));
      }
      if (node.kind == Node::Kind::sequence) {
        std::ranges::move(node.children, std::back_inserter(sequence.children));
      } else {
        sequence.children.push_back(std::move(node));
      }
    }
    return sequence;
  }

  Node parse_atom(std::size_t depth) {
    if (is_at_any_of("*+?{")) {
      cursor_.fail(std::string("nothing stands before ") + cursor_.rest().front() + " to be repeated");
    }
    if (cursor_.skip("(")) {
      return parse_group(depth);
    }
    if (cursor_.skip("^") || cursor_.skip("\\A")) {
      return {Node::Kind::line_start};
    }
    if (cursor_.skip("$") || cursor_.skip("\\z")) {
      return {Node::Kind::line_end};
    }
    if (const bool boundary = cursor_.skip("\\b"); boundary || cursor_.skip("\\B")) {
      (cursor_.flags.unicode ? syntax_.has_unicode_boundary : has_ascii_boundary_) = true;
      return {boundary ? Node::Kind::boundary : Node::Kind::no_boundary};
    }
    return {Node::Kind::character, parse_character(cursor_)};
  }

  Node parse_group(std::size_t depth) {
    const auto outer_flags = cursor_.flags;
    if (cursor_.skip("?=") || cursor_.skip("?!") || cursor_.skip("?<=") || cursor_.skip("?<!")) {
      cursor_.fail("look-ahead and look-behind are not supported");
    }
    if (cursor_.skip("?P<") || cursor_.skip("?<")) {
      cursor_.take_until('>');
    } else if (cursor_.skip("?") && parse_flags() == ')') {
      return {Node::Kind::sequence};
    }
    auto node = parse_choice(depth + 1);
    cursor_.take("a ( is never closed");
    cursor_.flags = outer_flags;
    return node;
  }

  /// Returns the character that ends them.
  char32_t parse_flags() {
    for (bool on = true;;) {
      switch (const auto flag = cursor_.take("a ( is never closed")) {
        case ':':
        case ')':
          return flag;
        case '-':
          on = false;
          break;
        case 'i':
          cursor_.flags.ignore_case = on;
          syntax_.folds_case |= on;
          break;
        case 'u':
          cursor_.flags.unicode = on;
          break;
        case 'x':
          cursor_.flags.verbose = on;
          break;
        default:
          if (std::u32string_view(U"msRU").find(flag) == std::u32string_view::npos) {
            cursor_.fail(utf8_of(flag) + " is not a flag");
          }
      }
    }
  }

  Node parse_repeat(Node repeated) {
    auto node = parent_of(Node::Kind::repeat, std::move(repeated));
    if (const auto sign = cursor_.take(""); sign != '{') {
      node.least = sign == '+' ? 1 : 0;
      node.most = sign == '?' ? 1 : Node::unbounded;
    } else {
      node.least = node.most = parse_count();
      if (cursor_.skip(",")) {
        node.most = cursor_.rest().starts_with('}') ? Node::unbounded : parse_count();
      }
      if (!cursor_.skip("}") || node.most < node.least) {
        cursor_.fail("a count must be {n}, {n,} or {n,m} with n <= m");
      }
    }
    cursor_.skip("?");
    return node;
  }

  std::size_t parse_count() {
    while (cursor_.skip(" ")) {
    }
    const auto text = cursor_.rest();
    std::uint16_t count = 0;
    const auto [end, error] = std::from_chars(text.begin(), text.end(), count);
    if (error != std::errc()) {
      cursor_.fail(R"(a { must be followed by a count up to 65535: write \{ for the character)");
    }
    cursor_.skip({text.begin(), end});
    while (cursor_.skip(" ")) {
    }
    return count;
  }

  PatternCursor cursor_;
  Syntax& syntax_;
  bool has_ascii_boundary_ = false;
};

/// As in ripgrep, no word character may touch the match. That differs from `\b` if the match ends in punctuation.
Node as_whole_word(Node node) {
  const auto edge = [](Node::Kind end) {
    auto choice = parent_of(Node::Kind::choice, {end});
    choice.children.push_back({Node::Kind::character, ~CharacterSet::perl_class('w') - CharacterSet('\n', '\n')});
    return choice;
  };
  auto sequence = parent_of(Node::Kind::sequence, edge(Node::Kind::line_start));
  sequence.children.push_back(std::move(node));
  sequence.children.push_back(edge(Node::Kind::line_end));
  return sequence;
}

struct ParsedPatterns {
  Syntax syntax;
  bool saw_literal = false;
  bool saw_capital = false;
};

ParsedPatterns parse_with_case(const GrepRequest& request, bool ignore_case) {
  ParsedPatterns parsed{{.folds_case = ignore_case}};
  const auto add = [&](const std::string& pattern) {
    RegexParser parser(pattern, ignore_case, parsed.syntax);
    parsed.syntax.root.children.push_back(request.fixed ? parser.parse_fixed() : parser.parse());
    parsed.saw_literal |= parser.cursor().saw_literal;
    parsed.saw_capital |= parser.cursor().saw_capital;
  };
  add(request.pattern);
  std::ranges::for_each(request.other_patterns, add);
  return parsed;
}

}  // namespace

Syntax parse_patterns(const GrepRequest& request) {
  auto parsed = parse_with_case(request, request.letter_case == LetterCase::ignore);
  if (request.letter_case == LetterCase::smart && parsed.saw_literal && !parsed.saw_capital) {
    parsed = parse_with_case(request, true);
  }
  if (request.whole_words) {
    parsed.syntax.root = as_whole_word(std::move(parsed.syntax.root));
  }
  return std::move(parsed.syntax);
}

}  // namespace joyride::search
