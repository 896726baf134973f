#pragma once

#include <string>
#include <vector>

#include "policy/path_fact.hpp"
#include "workspace/neighbours.hpp"

namespace joyride::workspace {

/// Records an aspect of a path as it is now. A path that cannot be read gives a fact that never holds.
policy::PathFact observe(std::string path, policy::Aspect aspect, policy::Links links = policy::Links::follow);

enum class Scrutiny {
  stat_only,  ///< never reads a file, so it may report paths that a closer look would clear
  same_now,   ///< a touch, or an edit that was undone, is no change
  untouched,  ///< those count too: for the time during which a command ran
};

/// Checks one fact after another.
class FactChecker {
 public:
  explicit FactChecker(Scrutiny scrutiny) : scrutiny_(scrutiny) {}

  bool holds(const policy::PathFact& fact);

 private:
  std::uint64_t stamp_now(const policy::PathFact& fact);

  Scrutiny scrutiny_;
  Neighbours neighbours_;
};

/// The first few paths whose facts no longer hold.
std::vector<std::string> changed_paths(const policy::PathFacts& facts, Scrutiny scrutiny);

}  // namespace joyride::workspace
