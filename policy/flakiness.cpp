#include "policy/flakiness.hpp"

#include <unordered_map>

namespace joyride::policy {
namespace {

bool facts_agree(const PathFact& one, const PathFact& other) {
  return (one.stamp && one.stamp == other.stamp) ||
         (one.aspect == other.aspect && one.state && one.state == other.state);
}

// A failing run stops early or reads more for its report. But if an input made it fail, then both runs saw that input.
bool agree_on_shared_inputs(const PathFacts& one, const PathFacts& other) {
  std::unordered_map<std::string, PathFact> inputs;
  one.for_each([&](const PathFact& fact) {
    if (!fact.is_product) {
      inputs.emplace(fact.path, fact);
    }
    return true;
  });
  bool agree = true;
  other.for_each([&](const PathFact& fact) {
    const auto shared = inputs.find(fact.path);
    agree = fact.is_product || shared == inputs.end() || facts_agree(fact, shared->second);
    return agree;
  });
  return agree;
}

}  // namespace

bool contradict(const Entry& passed, const Entry& failed) {
  return passed.reusable && failed.disproves && passed.proof && failed.proof &&
         passed.stamp.generation == failed.stamp.generation && passed.stamp.stale_marks == failed.stamp.stale_marks &&
         !first_difference(passed.proof->declared, failed.proof->declared) &&
         agree_on_shared_inputs(passed.proof->paths, failed.proof->paths);
}

}  // namespace joyride::policy
