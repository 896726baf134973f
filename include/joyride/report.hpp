#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "joyride/config.hpp"
#include "joyride/decision.hpp"
#include "joyride/task.hpp"

namespace joyride {

enum class Operation : std::uint8_t { lookup, store, upkeep };

struct LogEntry {
  Operation operation;
  Decision decision;
  TaskId task;
  /// An allowlisted command in full, and any other by its program alone.
  std::string subject;
};

/// One piece of work that was skipped.
struct HitAudit {
  std::uint64_t audit_event;
  std::string key;
  CacheKind kind;
  TaskId task;
  Reason reason;
  Duration entry_age;
  Duration time_saved;
  /// What was checked before the hit.
  std::string proof;
};

struct Usage {
  std::uint64_t entries = 0;
  ByteCount bytes{};
};

struct WorkspaceStatus {
  std::string root;
  bool watched;
  /// Why it is not.
  std::string obstacle;
};

struct Report {
  Switches switches;
  Budgets budgets;
  /// Set while reuse is suspended.
  std::optional<std::string> degraded_reason;
  std::optional<std::string> last_failure;

  Usage total;
  PerKind<Usage> per_kind;
  std::map<TaskId, Usage> per_task;
  std::vector<WorkspaceStatus> workspaces;

  std::uint64_t lookups = 0;
  std::uint64_t hits = 0;
  /// How often each reason has come up.
  std::map<Reason, std::uint64_t> reason_counts;
  /// What the skipped work took when it ran.
  Duration time_saved{};
  /// What all lookups and stores took, hits included.
  Duration time_spent{};

  /// The last 128, oldest first.
  std::vector<LogEntry> log;
  /// The last 16, oldest first.
  std::vector<HitAudit> recent_hits;
};

/// `helping=true hits=12 entries=8 degraded=false decisions=16 saved=1.204s spent=0.002s`
std::string health_line(const Report& report);

/// A decision in one line, for people.
std::string explain(const Decision& decision);

/// The report without the commands, paths and task names, to attach to a public bug report.
Report bug_snapshot(Report report);

}  // namespace joyride
