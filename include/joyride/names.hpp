#pragma once

#include <array>
#include <string_view>

#include "joyride/command.hpp"
#include "joyride/past_run.hpp"
#include "joyride/report.hpp"

// The stable name of each enumerator, as JSON and reports spell it.
namespace joyride {

namespace detail {
template <class... Names>
constexpr std::string_view nth(auto enumerator, Names... names) {
  return std::array<std::string_view, sizeof...(Names)>{names...}.at(static_cast<std::size_t>(enumerator));
}
}  // namespace detail

constexpr std::string_view name_of(DecisionType type) {
  return detail::nth(type, "hit", "miss", "stale", "rejected", "disabled", "diagnosticOnly", "degraded");
}

constexpr std::string_view name_of(Fallback fallback) {
  return detail::nth(fallback, "reuseCachedValue", "executeNormally", "executeAndStoreDiagnosticOnly",
                     "executeAndStoreReusableIfSafe", "rejectArtifact", "markStaleAndExecute", "doNotStore",
                     "disableActiveReuse");
}

constexpr std::string_view name_of(Admission admission) {
  return detail::nth(admission, "stored", "diagnosticOnly", "rejected", "disabled");
}

constexpr std::string_view name_of(Tier tier) {
  return detail::nth(tier, "safe-readonly", "verification", "diagnostic-store-only", "no-store");
}

constexpr std::string_view name_of(CacheKind kind) {
  return detail::nth(kind, "hotExecution", "taskLocal", "workspaceIndex", "verification", "scratchArtifact");
}

constexpr std::string_view name_of(Mode mode) {
  return detail::nth(mode, "enabled", "diagnostics-only", "disabled");
}

constexpr std::string_view name_of(Operation operation) {
  return detail::nth(operation, "lookup", "store", "upkeep");
}

constexpr std::string_view name_of(Ending ending) {
  return detail::nth(ending, "exited", "timedOut", "cancelled");
}

constexpr std::string_view name_of(InputState state) {
  return detail::nth(state, "unchanged", "changed", "unknown");
}

constexpr std::string_view name_of(Stream stream) {
  return detail::nth(stream, "stdout", "stderr");
}

}  // namespace joyride
