#include "search/pattern/line_matcher.hpp"

#include <re2/re2.h>

#include <algorithm>
#include <charconv>
#include <cstring>

#include "joyride/error.hpp"
#include "policy/utf8.hpp"

// RE2's \b knows ASCII only. For other lines, each character is framed by two marks that are word characters if it is
// one. Between two frames, RE2's \b then holds exactly where Unicode's does.
namespace joyride::search {
namespace {

struct Dialect {
  char32_t last;
  bool framed;
};

std::string re2_text(const Node& node, Dialect dialect);

std::string re2_repeat(const Node& node, Dialect dialect) {
  constexpr std::size_t largest_count = 1000;
  const auto once = "(?:" + re2_text(node.children.front(), dialect) + ")";
  std::string text;
  auto least = node.least;
  auto most = node.most;
  while ((most == Node::unbounded ? least : most) > largest_count) {
    const auto required = std::min(least, largest_count);
    text += once + "{" + std::to_string(required) + "," + std::to_string(largest_count) + "}";
    least -= required;
    most -= most == Node::unbounded ? 0 : largest_count;
  }
  return text + once + "{" + std::to_string(least) + "," + (most == Node::unbounded ? "" : std::to_string(most)) + "}";
}

std::string re2_text(const Node& node, Dialect dialect) {
  std::string text;
  switch (node.kind) {
    case Node::Kind::character:
      text = class_members(node.set, dialect.last);
      text = text.empty() ? R"([^\x00-\x{10ffff}])" : "[" + text + "]";
      return dialect.framed ? "[w ]" + text + "[w ]" : text;
    case Node::Kind::line_start:
      return "^";
    case Node::Kind::line_end:
      return "$";
    case Node::Kind::boundary:
      return "\\b";
    case Node::Kind::no_boundary:
      return "\\B";
    case Node::Kind::repeat:
      return re2_repeat(node, dialect);
    default:
      for (const auto& child : node.children) {
        text += node.kind == Node::Kind::choice && &child != &node.children.front() ? "|" : "";
        text += re2_text(child, dialect);
      }
      return node.kind == Node::Kind::choice ? "(?:" + text + ")" : text;
  }
}

std::unique_ptr<RE2> compile_re2(const Syntax& syntax, Dialect dialect, std::string_view pattern) {
  RE2::Options options(RE2::Quiet);
  options.set_max_mem(std::int64_t{64} << 20);
  const auto text = re2_text(syntax.root, dialect);
  auto program = std::make_unique<RE2>(dialect.framed ? "^((?:...)*?)" + text : text, options);
  if (!program->ok()) {
    throw Error("bad pattern \"" + std::string(pattern) + "\": it is too large");
  }
  return program;
}

/// False unless the node matches exactly one text, all in ASCII.
bool append_plain_text(const Node& node, std::string& text) {
  if (node.kind == Node::Kind::character) {
    const bool is_plain = node.set.is_ascii() && node.set.size() == 1;
    text += is_plain ? static_cast<char>(node.set.ranges().front().first) : '\0';
    return is_plain;
  }
  return (node.kind == Node::Kind::sequence || (node.kind == Node::Kind::choice && node.children.size() == 1)) &&
         std::ranges::all_of(node.children, [&](const Node& child) { return append_plain_text(child, text); });
}

/// False unless the node is a choice of a few such texts.
bool add_plain_texts(const Node& node, std::vector<std::string>& texts) {
  constexpr std::size_t most_texts = 4;
  if (node.kind == Node::Kind::choice) {
    return std::ranges::all_of(node.children, [&](const Node& child) { return add_plain_texts(child, texts); });
  }
  return texts.size() < most_texts && append_plain_text(node, texts.emplace_back());
}

/// With each repeat written out.
double count_of_nodes(const Node& node) {
  double count = 1;
  for (const auto& child : node.children) {
    count += count_of_nodes(child);
  }
  return count * static_cast<double>(node.most == Node::unbounded ? node.least + 1 : std::max(node.most, 1UL));
}

bool is_ascii_text(std::string_view text) {
  unsigned char all = 0;
  for (const unsigned char byte : text) {
    all |= byte;
  }
  return all <= last_ascii;
}

}  // namespace

std::string hex_escape(char32_t character) {
  char digits[8];
  return "\\x{" + std::string(digits, std::to_chars(digits, std::end(digits), std::uint32_t{character}, 16).ptr) + "}";
}

std::string class_members(const CharacterSet& set, char32_t last) {
  std::string text;
  for (const auto range : set.ranges()) {
    if (range.first <= last) {
      text += hex_escape(range.first) + "-" + hex_escape(std::min(range.last, last));
    }
  }
  return text;
}

LineMatcher::LineMatcher(const Syntax& syntax, std::string_view pattern) : syntax_(syntax), pattern_(pattern) {
  constexpr double surely_small = 1000;
  if (count_of_nodes(syntax.root) > surely_small) {
    ascii_program();
  } else if (!add_plain_texts(syntax.root, plain_texts_)) {
    plain_texts_.clear();
  }
}

LineMatcher::~LineMatcher() = default;

const RE2& LineMatcher::ascii_program() {
  if (!ascii_program_) {
    ascii_program_ = compile_re2(syntax_, {last_ascii, false}, pattern_);
  }
  return *ascii_program_;
}

LineMatcher::Subject LineMatcher::subject_for(std::string_view line) {
  if (is_ascii_text(line)) {
    return {ascii_program(), line};
  }
  if (!unicode_program_) {
    unicode_program_ = compile_re2(syntax_, {last_character, syntax_.has_unicode_boundary}, pattern_);
  }
  rewritten_.clear();
  while (!line.empty()) {
    const auto [code, length] = policy::first_character(line);
    const std::string_view mark = !syntax_.has_unicode_boundary ? "" : is_word_character(code) ? "w" : " ";
    if (code <= last_ascii && mark.empty()) {
      rewritten_ += line.front();
    } else {
      rewritten_.append(mark).append(utf8_of(code)).append(mark);
    }
    line.remove_prefix(length);
  }
  return {*unicode_program_, rewritten_};
}

bool LineMatcher::matches(std::string_view line) {
  if (!plain_texts_.empty()) {
    return std::ranges::any_of(plain_texts_, [&](const std::string& text) {
      return ::memmem(line.data(), line.size(), text.data(), text.size()) != nullptr;
    });
  }
  const auto [program, text] = subject_for(line);
  return program.Match(text, 0, text.size(), RE2::UNANCHORED, nullptr, 0);
}

std::size_t LineMatcher::match_start(std::string_view line) {
  const auto [program, text] = subject_for(line);
  const bool framed = program.NumberOfCapturingGroups() == 1;
  re2::StringPiece groups[2];
  program.Match(text, 0, text.size(), RE2::UNANCHORED, groups, framed ? 2 : 1);
  const auto before = text.substr(0, framed ? groups[1].size() : groups[0].data() - text.data());
  auto characters = (before.size() - std::ranges::count_if(before, policy::is_continuation_byte)) / (framed ? 3 : 1);
  std::size_t start = 0;
  for (; characters > 0; --characters) {
    start += policy::first_character(line.substr(start)).length;
  }
  return start;
}

}  // namespace joyride::search
