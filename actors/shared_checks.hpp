#pragma once

#include <algorithm>
#include <deque>

#include "workspace/path_observer.hpp"

namespace joyride::actors {

/// Lets queued lookups share their calls to `stat`. Most proofs hold the same PATH and the same configuration files,
/// and a check that began after a lookup arrived is as good as one of its own.
class SharedChecks {
 public:
  /// Arrivals count the lookups: `latest` is the count now, and `arrival` what it was for the one that asks.
  bool stamps_hold(const policy::PathFacts& facts, std::uint64_t arrival, std::uint64_t latest) {
    constexpr std::size_t most_noted = 16;
    if (std::ranges::any_of(passed_,
                            [&](const Check& check) { return check.arrivals >= arrival && check.facts == facts; })) {
      return true;
    }
    workspace::FactChecker checker(workspace::Scrutiny::stat_only);
    bool holds = true;
    facts.for_each([&](const policy::PathFact& fact) { return holds = checker.holds(fact); });
    if (holds && latest > arrival) {
      passed_.push_front({facts, latest});
      passed_.resize(std::min(passed_.size(), most_noted));
    }
    return holds;
  }

 private:
  struct Check {
    policy::PathFacts facts;
    std::uint64_t arrivals = 0;
  };

  std::deque<Check> passed_;
};

}  // namespace joyride::actors
