#pragma once

#include <array>
#include <bitset>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "policy/gitignore.hpp"
#include "policy/path_fact.hpp"
#include "workspace/git_excludes.hpp"

namespace joyride::search {

/// The names that give a folder rules of its own, from the strongest to the weakest.
constexpr std::array<std::string_view, 4> rule_names{".rgignore", ".ignore", ".gitignore", ".git"};
using RuleNames = std::bitset<rule_names.size()>;

/// The ignore rules in force in one folder: its own, and those of the folders above it.
class IgnoreRules {
 public:
  using Pointer = std::shared_ptr<const IgnoreRules>;

  struct Reading {
    const workspace::GitEnvironment& environment;
    bool keeps_facts;  ///< about the inputs that the change feed does not cover
  };

  /// The rules that come from above an absolute folder.
  static Pointer above(const std::string& folder, const Reading& reading);

  /// The rules in an absolute folder that holds the `present` names.
  static Pointer inside(const std::string& folder, RuleNames present, const Pointer& outer, const Reading& reading);

  policy::IgnoreFile::Verdict match(std::string_view absolute_path, bool is_folder) const;

  /// Whether the unwatched files that this folder's own rules came from are unchanged.
  bool still_hold() const;

 private:
  struct Source {
    std::size_t rank;
    std::size_t folder_length;
    std::shared_ptr<const policy::IgnoreFile> file;
  };

  void add_folder(const std::string& folder, RuleNames present, const Reading& reading, bool watched);
  void add_source(std::size_t rank, const std::string& folder, const std::string& text);
  std::string read_rules(const std::string& path, bool keep_fact);

  std::vector<Source> sources_;  ///< the first with a verdict decides
  bool in_repository_ = false;
  policy::PathFacts facts_;
};

}  // namespace joyride::search
