#include "search/pattern/prefilter.hpp"

#include <hs/hs.h>

#include <algorithm>

#include "search/pattern/line_matcher.hpp"

namespace joyride::search {
namespace {

constexpr std::size_t largest_loose_count = 32;
constexpr std::size_t longest_loose_pattern = 4096;

/// A character beyond ASCII is from one to four of the bytes beyond it.
std::string loose_characters(const CharacterSet& set, std::size_t least, std::size_t most) {
  const auto members = class_members(set, last_ascii) + (set.is_ascii() ? "" : "\\x80-\\xff");
  const auto most_bytes = most > largest_loose_count ? Node::unbounded : most * (set.is_ascii() ? 1 : 4);
  if (members.empty() || most == 0) {
    return "";
  }
  return "[" + members + "]{" + std::to_string(std::min(least, largest_loose_count)) + "," +
         (most_bytes > largest_loose_count ? "" : std::to_string(most_bytes)) + "}";
}

/// A pattern over bytes that matches all that the node does, and that compiles in about a millisecond.
std::string loose_pattern(const Node& node) {
  std::string text;
  switch (node.kind) {
    case Node::Kind::character:
      return loose_characters(node.set, 1, 1);
    case Node::Kind::line_start:
      return "^";
    case Node::Kind::line_end:
      return "\\r?$";
    case Node::Kind::repeat:
      if (const auto& child = node.children.front(); child.kind == Node::Kind::character) {
        return loose_characters(child.set, node.least, node.most);
      }
      return "(?:" + loose_pattern(node.children.front()) + "){" + (node.least == 0 ? "0," : "1,") +
             (node.most > 1 ? "}" : "1}");
    default:
      for (const auto& child : node.children) {
        text += node.kind == Node::Kind::choice && &child != &node.children.front() ? "|" : "";
        text += loose_pattern(child);
      }
      return "(?:" + text + ")";
  }
}

hs_database* compile_texts(std::vector<std::string> texts, bool folds_case) {
  if (folds_case) {
    texts.insert(texts.end(), {utf8_of(kelvin_sign), utf8_of(long_s)});
  }
  std::vector<const char*> starts;
  std::vector<std::size_t> lengths;
  for (const auto& text : texts) {
    constexpr std::size_t long_enough = 64;
    starts.push_back(text.data());
    lengths.push_back(std::min(text.size(), long_enough));
  }
  const std::vector<unsigned> flags(texts.size(), folds_case ? HS_FLAG_CASELESS : 0);
  const std::vector<unsigned> ids(texts.size());
  hs_database* database = nullptr;
  hs_compile_error_t* error = nullptr;
  hs_compile_lit_multi(starts.data(), flags.data(), ids.data(), lengths.data(), static_cast<unsigned>(texts.size()),
                       HS_MODE_BLOCK, nullptr, &database, &error);
  hs_free_compile_error(error);
  return database;
}

/// Null for a pattern that Hyperscan refuses, such as one that matches every line.
hs_database* compile_loosely(const Node& root) {
  const auto pattern = loose_pattern(root);
  hs_database* database = nullptr;
  hs_compile_error_t* error = nullptr;
  if (pattern.size() <= longest_loose_pattern) {
    hs_compile(pattern.c_str(), HS_FLAG_MULTILINE, HS_MODE_BLOCK, nullptr, &database, &error);
    hs_free_compile_error(error);
  }
  return database;
}

struct ScanProgress {
  const Prefilter::Visit& visit;
  std::size_t text_size;
  std::size_t next_line = 0;
  std::size_t reports = 0;
  std::exception_ptr failure{};

  static int on_match(unsigned, unsigned long long, unsigned long long end, unsigned, void* context) {
    auto& self = *static_cast<ScanProgress*>(context);
    try {
      if (end >= self.next_line && self.next_line < self.text_size) {
        self.next_line = self.visit(end);
      }
    } catch (...) {
      self.failure = std::current_exception();
    }
    const bool is_dense = ++self.reports > 64 + end / 16;
    return self.failure || is_dense || self.next_line == std::string_view::npos ? 1 : 0;
  }
};

}  // namespace

void Prefilter::Free::operator()(hs_database* database) const {
  hs_free_database(database);
}

void Prefilter::Free::operator()(hs_scratch* scratch) const {
  hs_free_scratch(scratch);
}

Prefilter::Prefilter(const Syntax& syntax, const Requirement& requirement) {
  // Vectorscan stands in for Hyperscan on Arm. This version of it misses matches, so lines go unfiltered.
  if (std::string_view(hs_version()).starts_with("5.4.9")) {
    return;
  }
  auto texts = best_texts(requirement);
  if (shortest_length(texts) < shortest_rare_text) {
    database_.reset(compile_loosely(syntax.root));
  }
  if (!database_ && !texts.empty()) {
    database_.reset(compile_texts(std::move(texts), syntax.folds_case));
  }
}

std::size_t Prefilter::scan(std::string_view text, Scratch& scratch, const Visit& visit) const {
  if (hs_scratch* made = nullptr; database_ && !scratch && hs_alloc_scratch(database_.get(), &made) == HS_SUCCESS) {
    scratch.reset(made);
  }
  if (!scratch) {
    return 0;
  }
  ScanProgress progress{visit, text.size()};
  const auto outcome = hs_scan(database_.get(), text.data(), static_cast<unsigned>(text.size()), 0, scratch.get(),
                               ScanProgress::on_match, &progress);
  if (progress.failure) {
    std::rethrow_exception(progress.failure);
  }
  return outcome == HS_SUCCESS ? std::string_view::npos : progress.next_line;
}

}  // namespace joyride::search
