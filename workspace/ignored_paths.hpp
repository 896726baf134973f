#pragma once

#include <map>
#include <memory>
#include <string>
#include <string_view>

#include "policy/git_index.hpp"
#include "policy/gitignore.hpp"
#include "workspace/change.hpp"

namespace joyride::workspace {

/// Which untracked paths of a worktree git leaves out of its status.
class IgnoredPaths {
 public:
  explicit IgnoredPaths(std::string worktree) : worktree_(std::move(worktree)) {}

  /// Sets the rules from outside the worktree. True if they differ from the last ones.
  bool set_excludes(const std::string& text);
  void set_index(std::shared_ptr<const policy::GitIndex> index);
  void apply(const Change& change);

  /// The path is relative to the worktree.
  bool contains(std::string_view path, bool is_folder);

 private:
  const policy::IgnoreFile& rules_of(std::string_view folder);
  bool matches(std::string_view path, bool is_folder);

  std::string worktree_;
  std::shared_ptr<const policy::GitIndex> index_;
  std::string excludes_text_;
  policy::IgnoreFile excludes_{""};
  std::map<std::string, policy::IgnoreFile> rules_by_folder_;
};

}  // namespace joyride::workspace
