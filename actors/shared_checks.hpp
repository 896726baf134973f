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
    constexpr std::size_t most_noted = 64;
    if (const auto noted = held_for_.find(facts.packed()); noted != held_for_.end() && noted->second >= arrival) {
      return true;
    }
    if (!workspace::changed_paths(facts, workspace::Scrutiny::stat_only).empty()) {
      return false;
    }
    if (held_for_.size() >= most_noted) {
      held_for_.clear();
    }
    if (latest > arrival) {
      held_for_[facts.packed()] = latest;
    }
    return true;
  }

 private:
  std::unordered_map<std::string, std::uint64_t> held_for_;
};

}  // namespace joyride::actors
