#include "hosts/json/result_codec.hpp"

namespace joyride::hosts {
namespace {

Json encode_usage(const Usage& usage) {
  return {{"entries", usage.entries}, {"bytes", usage.bytes}};
}

Json or_null(const std::optional<std::string>& text) {
  return text ? Json(*text) : Json();
}

Json encode_settings(const Report& report) {
  const auto& switches = report.switches;
  const auto& budgets = report.budgets;
  Json per_kind;
  for (const auto kind : cache_kinds) {
    per_kind[name_of(kind)] = budgets.per_kind[kind];
  }
  return {{"mode", name_of(switches.mode)},
          {"commandReuse", switches.command_reuse},
          {"verificationCache", switches.verification_cache},
          {"searchCache", switches.search_cache},
          {"scratchCache", switches.scratch_cache},
          {"problems", switches.problems},
          {"budgets",
           {{"totalBytes", budgets.total},
            {"perTaskBytes", budgets.per_task},
            {"perKindBytes", per_kind},
            {"entryBytes", budgets.per_entry},
            {"artifactBytes", budgets.per_artifact},
            {"artifactCount", budgets.artifact_count},
            {"emergencyTarget", budgets.emergency_target}}}};
}

Json encode_holdings(const Report& report) {
  auto usage = encode_usage(report.total);
  for (const auto kind : cache_kinds) {
    usage["perKind"][name_of(kind)] = encode_usage(report.per_kind[kind]);
  }
  usage["perTask"] = Json::object();
  for (const auto& [task, share] : report.per_task) {
    usage["perTask"][task.name()] = encode_usage(share);
  }
  return usage;
}

Json encode_audit(const HitAudit& hit) {
  return {{"auditEventId", std::to_string(hit.audit_event)},
          {"key", hit.key},
          {"cacheKind", name_of(hit.kind)},
          {"task", hit.task.name()},
          {"reasonCode", code_of(hit.reason)},
          {"entryAgeMs", milliseconds(hit.entry_age)},
          {"timeSavedMs", milliseconds(hit.time_saved)},
          {"proof", hit.proof}};
}

}  // namespace

Json encode(const Decision& decision) {
  return {{"type", name_of(decision.type)},
          {"canReuse", decision.type == DecisionType::hit},
          {"reasonCode", code_of(decision.reason)},
          {"reasonMessage", decision.message},
          {"fallbackBehavior", name_of(decision.fallback)},
          {"diagnosticOnly", decision.type == DecisionType::diagnostic_only},
          {"degraded", decision.type == DecisionType::degraded},
          {"auditEventId", std::to_string(decision.audit_event)}};
}

Json encode(const Receipt& receipt) {
  return {{"admission", name_of(receipt.admission)},
          {"reasonCode", code_of(receipt.decision.reason)},
          {"reasonMessage", receipt.decision.message}};
}

Json encode(const Classification& classification) {
  return {{"tier", name_of(classification.tier)},
          {"reasonCode", code_of(classification.reason)},
          {"reasonMessage", classification.message},
          {"dependsOn", classification.depends_on}};
}

Json encode(Generation generation) {
  return {{"generation", generation}};
}

Json encode(CommandOutput output) {
  Json json{{"exitCode", output.exit_code}};
  json["stdout"] = encode_text(std::move(output.out));
  json["stderr"] = encode_text(std::move(output.err));
  return json;
}

Json encode(Execution execution) {
  auto json = encode(std::move(execution.output));
  json["ending"] = name_of(execution.ending);
  json["cut"] = execution.cut;
  json["decisions"] = encode(execution.decisions);
  return json;
}

Json encode(PastRun run) {
  return {{"pastRun", true},
          {"program", encode_text(std::move(run.program))},
          {"exitCode", run.exit_code},
          {"ageMs", milliseconds(run.age)},
          {"inputs", name_of(run.inputs)},
          {"changed", encode_text(std::move(run.changed))},
          {"text", encode_text(std::move(run.text))},
          {"totalLines", run.total_lines},
          {"truncated", run.truncated},
          {"outputCut", run.output_cut}};
}

Json encode(const LogEntry& entry) {
  Json json{{"operation", name_of(entry.operation)}, {"task", entry.task.name()}, {"subject", entry.subject}};
  json.update(encode(entry.decision));
  if (entry.operation != Operation::lookup) {
    for (const auto* advice : {"type", "canReuse", "fallbackBehavior", "diagnosticOnly", "degraded"}) {
      json.erase(advice);
    }
  }
  return json;
}

Json encode_health(const Report& report) {
  return {{"line", health_line(report)},
          {"lookups", report.lookups},
          {"hits", report.hits},
          {"entries", report.total.entries},
          {"degraded", report.degraded_reason.has_value()},
          {"problems", report.switches.problems},
          {"timeSavedMs", milliseconds(report.time_saved)},
          {"timeSpentMs", milliseconds(report.time_spent)}};
}

Json encode(const Report& report) {
  Json json{{"health", encode_health(report)},
            {"config", encode_settings(report)},
            {"degradedReason", or_null(report.degraded_reason)},
            {"lastFailure", or_null(report.last_failure)},
            {"usage", encode_holdings(report)},
            {"workspaces", Json::array()},
            {"reasonCounts", Json::object()},
            {"recentHits", Json::array()},
            {"decisions", encode(report.log)}};
  for (const auto& [root, watched, obstacle] : report.workspaces) {
    json["workspaces"].push_back({{"root", root}, {"watched", watched}, {"obstacle", obstacle}});
  }
  for (const auto& [reason, count] : report.reason_counts) {
    json["reasonCounts"][code_of(reason)] = count;
  }
  for (const auto& hit : report.recent_hits) {
    json["recentHits"].push_back(encode_audit(hit));
  }
  return json;
}

}  // namespace joyride::hosts
