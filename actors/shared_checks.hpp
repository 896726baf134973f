#pragma once

#include <string>
#include <unordered_map>

#include "workspace/path_observer.hpp"

namespace joyride::actors {

/// Lets queued lookups share their calls to `stat`. Most proofs hold the same PATH and the same configuration files,
/// and a check that began after a lookup arrived is as good as one of its own.
class SharedChecks {
 public:
  /// Arrivals count the lookups: `latest` is the count now, and `arrival` what it was for the one that asks.
  bool stamps_hold(const policy::PathFacts& facts, std::uint64_t arrival, std::uint64_t latest) {
    constexpr std::size_t most_noted = 1024;
    if (checks_.size() >= most_noted) {
      checks_.clear();
    }
    workspace::FactChecker checker(workspace::Scrutiny::stat_only);
    bool holds = true;
    facts.for_each([&](const policy::PathFact& fact) {
      const auto noted = checks_.find(fact.path);
      if (noted != checks_.end() && noted->second.arrivals >= arrival && says_the_same(noted->second.fact, fact)) {
        return true;
      }
      holds = checker.holds(fact);
      if (holds && latest > arrival) {
        auto& check = noted != checks_.end() ? noted->second : checks_[fact.path];
        check.fact = fact;
        check.arrivals = latest;
      }
      return holds;
    });
    return holds;
  }

 private:
  struct Check {
    policy::PathFact fact{};
    std::uint64_t arrivals = 0;
  };

  static bool says_the_same(const policy::PathFact& one, const policy::PathFact& other) {
    return one.aspect == other.aspect && one.links == other.links && one.state == other.state &&
           (one.state || one.stamp == other.stamp);
  }

  std::unordered_map<std::string, Check> checks_;
};

}  // namespace joyride::actors
