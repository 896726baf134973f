#include "policy/gitignore.hpp"

#include <algorithm>

#include "policy/paths.hpp"

namespace joyride::policy {
namespace {

std::string_view without_unescaped_trailing_spaces(std::string_view line) {
  std::size_t length = 0;
  for (std::size_t i = 0; i < line.size(); ++i) {
    if (line[i] != ' ') {
      i += line[i] == '\\' ? 1 : 0;
      length = i + 1;
    }
  }
  return line.substr(0, length);
}

/// One bit for each byte, modulo 64. Most rules fail on this alone.
std::uint64_t byte_set_of(std::string_view text) {
  std::uint64_t set = 0;
  for (const unsigned char byte : text) {
    set |= std::uint64_t{1} << byte % 64;
  }
  return set;
}

}  // namespace

IgnoreFile::IgnoreFile(std::string_view text) {
  constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";
  text.remove_prefix(text.starts_with(byte_order_mark) ? byte_order_mark.size() : 0);
  while (!text.empty()) {
    auto line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    line.remove_suffix(line.ends_with('\r') ? 1 : 0);
    if (!line.starts_with('#')) {
      add_rule(without_unescaped_trailing_spaces(line.substr(0, line.find('\0'))));
    }
  }
  std::ranges::reverse(rules_);
}

void IgnoreFile::add_rule(std::string_view line) {
  const bool negated = line.starts_with('!');
  line.remove_prefix(negated ? 1 : 0);
  const bool folders_only = line.ends_with('/');
  line.remove_suffix(folders_only ? 1 : 0);
  const bool anchored = line.find('/') != std::string_view::npos;
  line.remove_prefix(line.starts_with('/') ? 1 : 0);
  // To git, a malformed rule is one that never matches.
  if (auto pattern = Wildcard::parse(line); pattern && !line.empty()) {
    rules_.push_back({byte_set_of(pattern->required_bytes()), std::move(*pattern),
                      negated ? Verdict::included : Verdict::ignored, anchored, folders_only});
  }
}

IgnoreFile::Verdict IgnoreFile::match(std::string_view path, bool is_folder) const {
  const auto name = file_name(path);
  const auto absent_bytes = ~byte_set_of(name);
  for (const auto& rule : rules_) {
    if ((rule.required_bytes & absent_bytes) == 0 && (is_folder || !rule.folders_only) &&
        rule.pattern.admits_name(name) && (!rule.anchored || rule.pattern.matches(path))) {
      return rule.verdict;
    }
  }
  return Verdict::none;
}

}  // namespace joyride::policy
