#pragma once

#include <optional>
#include <string>
#include <variant>

#include "policy/cause.hpp"
#include "policy/path_fact.hpp"

namespace joyride::workspace {

/// Canonical paths. The two git folders differ in a linked worktree.
struct GitLocation {
  std::string worktree;
  std::string git_folder;
  std::string common_folder;

  bool operator==(const GitLocation&) const = default;
};

/// Finds the repository around a canonical folder as git does, and records each path that it looked at.
std::variant<GitLocation, policy::Cause> locate_repository(std::string folder, policy::PathFacts& facts);

/// The canonical path. Where links lead to it, each step is recorded, since any of them could be pointed elsewhere.
std::optional<std::string> follow_links(const std::string& path, policy::PathFacts& facts);

/// Where the file .git points, in a linked worktree or a submodule.
std::string git_folder_named_in(const std::string& worktree);

/// The first line of one of git's small files.
std::string first_line_of(const std::string& path);

}  // namespace joyride::workspace
