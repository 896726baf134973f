#pragma once

#include <map>
#include <optional>
#include <string>

#include "policy/cause.hpp"
#include "policy/inputs.hpp"
#include "policy/path_fact.hpp"

namespace joyride::policy {

inline constexpr std::string_view manifest_names =
    "Cargo.toml Gemfile go.mod package.json pom.xml pyproject.toml requirements.txt tsconfig.json";
inline constexpr std::string_view lockfile_names =
    "bun.lock bun.lockb Cargo.lock Gemfile.lock go.sum package-lock.json pnpm-lock.yaml poetry.lock uv.lock yarn.lock";

/// A moment in the snapshot actor's count of changes.
enum class Tick : std::uint64_t {};

/// The part of a proof that the change feed vouches for: none of these inputs has changed since `tick`.
struct FeedMark {
  /// A git worktree, or a workspace.
  std::string root;
  Inputs inputs{};
  Tick tick{};
  /// How often git's index had been rewritten by then.
  std::uint64_t index_writes = 0;
};

/// Hashes and versions that a host vouches for, by name.
struct Declarations {
  std::map<std::string, std::string> files{};
  std::map<std::string, std::string> versions{};
};

/// The state of everything that a result depends on.
struct Proof {
  PathFacts paths{};
  std::optional<FeedMark> mark{};
  Declarations declared{};
  /// The tracer has seen to it that the paths stood still during the run, so a store need not check them again.
  bool is_traced = false;

  std::size_t bytes() const;
  /// What it covers, without naming any of it.
  std::string summary() const;
};

std::optional<Cause> first_difference(const Declarations& then, const Declarations& now);

/// Blames the changed paths, shown relative to the workspace.
Cause blame(const std::vector<std::string>& paths, std::string_view workspace);

}  // namespace joyride::policy
