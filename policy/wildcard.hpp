#pragma once

#include <bitset>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace joyride::policy {

/// A path pattern with `*`, `?`, `[...]`, `**` and backslash escapes, as git reads it. Matching takes at most the
/// product of the two lengths.
class Wildcard {
 public:
  /// What `?` and `[...]` stand for. Git counts bytes, and people count UTF-8 characters.
  enum class Unit : bool { byte, character };

  /// Nothing if a bracket is left open, a class has an unknown name, or the pattern ends in a lone backslash.
  static std::optional<Wildcard> parse(std::string_view pattern, Unit unit = Unit::byte);

  /// The length of the `[...]` that the text starts with. All of the text if that is malformed.
  static std::size_t set_length(std::string_view text);

  bool matches(std::string_view path) const;

  /// Whether a path that ends in this name could match.
  bool admits_name(std::string_view name) const { return matches_name(segments_.back(), name); }

  /// The bytes that every name which it admits holds.
  std::string required_bytes() const;

  /// Whether a path inside this folder could match.
  bool admits_folder(std::string_view folder) const;

  /// Whether admits_name() settles the matter, as it does for `**/*.c`.
  bool depends_on_name_only() const { return segments_.size() == 2 && segments_.front().spans_folders; }

 private:
  class Parser;

  struct Token {
    enum class Kind : std::uint8_t { text, star, set };

    Kind kind;
    std::string text{};
    std::bitset<256> low_members{};
    std::vector<std::pair<char32_t, char32_t>> high_ranges{};
    bool negated = false;

    bool has(char32_t member) const;
  };

  /// What stands between two slashes.
  struct Segment {
    bool spans_folders = false;
    std::vector<Token> tokens{};
  };

  bool matches_name(const Segment& segment, std::string_view name) const;
  std::size_t matched_length(const Token& token, std::string_view text) const;

  std::vector<Segment> segments_;
  Unit unit_ = Unit::byte;
};

}  // namespace joyride::policy
