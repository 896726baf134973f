#include "policy/switches.hpp"

#include <algorithm>
#include <cctype>

#include "policy/secrets.hpp"
#include "policy/words.hpp"

namespace joyride::policy {
namespace {

struct Feature {
  std::string_view variable;
  bool Switches::*is_on;
  CacheKind kind;
  Reason when_off;
};

constexpr std::array features{
    Feature{"JOYRIDE_COMMAND_REUSE", &Switches::command_reuse, CacheKind::hot_execution,
            Reason::command_reuse_disabled},
    Feature{"JOYRIDE_VERIFICATION_CACHE", &Switches::verification_cache, CacheKind::verification,
            Reason::verification_disabled},
    Feature{"JOYRIDE_SEARCH_CACHE", &Switches::search_cache, CacheKind::workspace_index, Reason::search_disabled},
    Feature{"JOYRIDE_SCRATCH_CACHE", &Switches::scratch_cache, CacheKind::scratch_artifact, Reason::scratch_disabled},
};

constexpr std::string_view words_for_on = "1 on true yes enabled";
constexpr std::string_view words_for_off = "0 off false no disabled";

std::string normal_value(std::string_view assignment) {
  auto value = lowered(assignment.substr(variable_name(assignment).size()));
  std::erase_if(value, [](unsigned char letter) { return std::isspace(letter) != 0; });
  return value.erase(0, 1);
}

/// False if the value is not understood.
bool apply_variable(Switches& switches, std::string_view name, std::string_view value) {
  const bool on = lists(words_for_on, value);
  const bool off = lists(words_for_off, value);
  if (name == "JOYRIDE_MODE") {
    const bool observe = lists("diagnostics diagnostics-only observe", value);
    switches.mode = std::max(switches.mode, on ? Mode::enabled : observe ? Mode::diagnostics_only : Mode::disabled);
    return on || off || observe;
  }
  for (const auto& feature : features) {
    const bool negated = name == std::string(feature.variable) + "_DISABLED";
    if (name == feature.variable || negated) {
      switches.*feature.is_on &= negated ? off : on;
      return on || off;
    }
  }
  return true;
}

}  // namespace

Switches restricted(Switches switches, const Environment& environment) {
  const auto& all = environment.assignments();
  for (auto each = std::ranges::lower_bound(all, "JOYRIDE_", {}, variable_name);
       each != all.end() && each->starts_with("JOYRIDE_"); ++each) {
    const auto value = normal_value(*each);
    if (!value.empty() && !apply_variable(switches, variable_name(*each), value)) {
      switches.problems.push_back(for_log(*each) + " is not understood");
    }
  }
  if (!switches.problems.empty()) {
    switches.mode = Mode::disabled;
  }
  for (const auto& feature : features) {
    switches.*feature.is_on &= switches.mode != Mode::disabled;
  }
  return switches;
}

std::optional<Cause> switched_off(const Switches& switches, CacheKind kind) {
  if (switches.mode == Mode::disabled) {
    return Cause{Reason::disabled, switches.problems.empty() ? "" : switches.problems.front()};
  }
  for (const auto& feature : features) {
    if (feature.kind == kind && !(switches.*feature.is_on)) {
      return Cause{feature.when_off};
    }
  }
  return std::nullopt;
}

}  // namespace joyride::policy
