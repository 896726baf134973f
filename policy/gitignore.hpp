#pragma once

#include <string_view>
#include <vector>

#include "policy/wildcard.hpp"

namespace joyride::policy {

/// The rules of one file in gitignore syntax.
class IgnoreFile {
 public:
  enum class Verdict { none, ignored, included };

  explicit IgnoreFile(std::string_view text);

  /// What the last matching rule says of a path that is relative to this file's folder. Ignored parents and the
  /// precedence among files are the caller's concern.
  Verdict match(std::string_view path, bool is_folder) const;

 private:
  struct Rule {
    std::uint64_t required_bytes;
    Wildcard pattern;
    Verdict verdict;
    bool anchored;
    bool folders_only;
  };

  void add_rule(std::string_view line);

  std::vector<Rule> rules_;
};

}  // namespace joyride::policy
