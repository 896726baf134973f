#include <cstdio>
#include <utility>

#include "joyride/names.hpp"
#include "joyride/report.hpp"

namespace joyride {

std::string health_line(const Report& report) {
  const auto word = [](bool holds) { return holds ? "true" : "false"; };
  const auto seconds = [](Duration time) { return std::chrono::duration<double>(time).count(); };
  const bool degraded = report.degraded_reason.has_value();
  char line[256];
  std::snprintf(line, sizeof line, "helping=%s hits=%ju entries=%ju degraded=%s decisions=%zu saved=%.3fs spent=%.3fs",
                word(report.hits > 0 && !degraded && report.switches.mode == Mode::enabled), report.hits,
                report.total.entries, word(degraded), report.log.size(), seconds(report.time_saved),
                seconds(report.time_spent));
  return line;
}

std::string explain(const Decision& decision) {
  return decision.message + " (" + std::string(code_of(decision.reason)) + ")";
}

Report bug_snapshot(Report report) {
  std::map<TaskId, TaskId> aliases;
  const auto alias = [&](const TaskId& task) {
    return aliases.try_emplace(task, "task " + std::to_string(aliases.size() + 1)).first->second;
  };
  for (const auto& [task, usage] : std::exchange(report.per_task, {})) {
    report.per_task[alias(task)] = usage;
  }
  for (auto& entry : report.log) {
    entry.task = alias(entry.task);
    entry.subject.clear();
    entry.decision.message = meaning_of(entry.decision.reason);
  }
  for (auto& hit : report.recent_hits) {
    hit.task = alias(hit.task);
  }
  for (auto& workspace : report.workspaces) {
    workspace.root.clear();
    workspace.obstacle = workspace.obstacle.substr(0, workspace.obstacle.find(" at /"));
  }
  for (auto* failure : {&report.last_failure, &report.degraded_reason}) {
    if (*failure) {
      *failure = (*failure)->substr(0, (*failure)->find('/'));
    }
  }
  return report;
}

}  // namespace joyride
