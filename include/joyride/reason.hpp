#pragma once

#include <array>
#include <cstdint>
#include <string_view>

// One row for each reason: its enumerator, its stable code and its meaning. A test holds docs/reasons.md to it.
// clang-format off
#define JOYRIDE_REASONS(ROW) \
  ROW(hit_command, "hit.command.safeAllowlisted", "Nothing that this read-only command can see has changed") \
  ROW(hit_search, "hit.search.workspaceFingerprintMatched", "The same search ran on the same files") \
  ROW(hit_verification, "hit.verification.completeProofMatched", "This check passed on the inputs as they are now") \
  ROW(hit_entry, "hit.entry.keyMatched", "The task stored this value under the same key") \
  ROW(disabled, "miss.config.disabled", "JoyRide is switched off") \
  ROW(diagnostics_only, "miss.config.diagnosticsOnly", "JoyRide is observing, and skips nothing") \
  ROW(command_reuse_disabled, "miss.config.commandReuseDisabled", "Reuse of read-only commands is switched off") \
  ROW(verification_disabled, "miss.config.verificationCacheDisabled", "Reuse of checks is switched off") \
  ROW(search_disabled, "miss.config.searchCacheDisabled", "Reuse of search results is switched off") \
  ROW(cache_degraded, "miss.cacheDegraded", "Reuse is suspended after an internal failure") \
  ROW(no_entry, "miss.noEntry", "The task has no result for this yet") \
  ROW(expired, "miss.expired", "The result outlived its time limit") \
  ROW(command_empty, "miss.command.empty", "There is no command") \
  ROW(command_unknown, "miss.command.unknown", "The program is not one that JoyRide knows") \
  ROW(unsafe_syntax, "miss.command.unsafeSyntax", "The line is more than one command made of plain words") \
  ROW(not_allowlisted, "miss.command.notAllowlisted", "This form of the command is not on the allowlist") \
  ROW(env_altering, "miss.command.envAltering", "The command changes files, settings or other machines") \
  ROW(entry_diagnostic_only, "miss.command.diagnosticOnly", "The last run is kept for reading, not for reuse") \
  ROW(runs_other_programs, "miss.command.runsOtherPrograms", "The set-up makes the command run other programs") \
  ROW(unprovable_input, "miss.command.unprovableInput", "The result depends on something that cannot be checked") \
  ROW(unwatched, "miss.workspace.unwatched", "Changes to the files cannot be seen at the moment") \
  ROW(too_many_requests, "miss.tooManyRequests", "Too many requests are waiting for the cache") \
  ROW(missing_file_hashes, "miss.verification.missingFileHashes", "The check came with no list of its files") \
  ROW(incomplete_proof, "miss.verification.incompleteProof", "A part of the check's proof is missing") \
  ROW(not_a_check, "miss.verification.notACheck", "A flag makes the run fix, update, watch or build on earlier runs") \
  ROW(real_run_requested, "miss.verification.realRunRequested", "The command asks for a real run") \
  ROW(not_traced, "miss.verification.notTraced", "The run could not be traced") \
  ROW(tracing_stopped, "miss.verification.tracingStopped", "Tracing this command did not pay, so it runs untraced") \
  ROW(changed_own_input, "miss.verification.changedOwnInput", "The run changed something that it depends on") \
  ROW(left_process, "miss.verification.leftProcess", "The run left a process behind") \
  ROW(interrupted, "miss.verification.interrupted", "A signal, or a reader that left, cut the run short") \
  ROW(flaky, "miss.verification.flaky", "The check has also failed on these very inputs") \
  ROW(search_no_entry, "miss.search.noEntry", "The task has no result for this search yet") \
  ROW(search_cwd_changed, "miss.search.cwdChanged", "The last search was in another folder") \
  ROW(search_query_changed, "miss.search.queryChanged", "The last search had another query") \
  ROW(search_include_changed, "miss.search.includeGlobChanged", "The last search included other files") \
  ROW(search_exclude_changed, "miss.search.excludeGlobChanged", "The last search excluded other files") \
  ROW(search_options_changed, "miss.search.optionsChanged", "The last search had other options") \
  ROW(file_changed, "stale.fileHashChanged", "An input changed") \
  ROW(git_head_changed, "stale.gitHeadChanged", "Git's HEAD or references changed") \
  ROW(lockfile_changed, "stale.lockfileChanged", "A lockfile changed") \
  ROW(dependency_changed, "stale.dependencyChanged", "A manifest changed") \
  ROW(workspace_changed, "stale.workspaceGenerationChanged", "The workspace changed") \
  ROW(task_generation_changed, "stale.taskGenerationChanged", "The task has moved to a new generation") \
  ROW(approval_boundary_changed, "stale.approvalBoundaryChanged", "The task's approval boundary changed") \
  ROW(validation_failed, "stale.validationFailed", "The proof no longer matches") \
  ROW(marked_stale, "stale.marked", "The host marked the result stale") \
  ROW(stored, "store.reusable", "The result is stored for reuse") \
  ROW(stored_failed_run, "store.failedRun", "The run failed, and is kept for reading only") \
  ROW(stored_failure_marker, "store.failureMarker", "The output reports a failure, and is kept for reading only") \
  ROW(stored_diagnostic, "store.diagnosticOnly", "The result is kept for reading only") \
  ROW(secret_detected, "reject.secretDetected", "The value holds a secret") \
  ROW(oversized, "reject.oversized", "The size is outside the limits for an entry") \
  ROW(scratch_disabled, "reject.scratchCacheDisabled", "Scratch artifacts are switched off") \
  ROW(missing_cleanup_handler, "reject.missingCleanupHandler", "The artifact has no cleanup handler") \
  ROW(missing_owner_task, "reject.missingOwnerTask", "The artifact has no owner task") \
  ROW(missing_ttl, "reject.missingTTL", "The entry has no positive time limit") \
  ROW(late_write, "reject.lateWrite", "The task was cancelled, flushed or ended after the lookup") \
  ROW(unscoped_entry, "reject.unscopedEntry", "The store names no task, or its ticket was used before") \
  ROW(internal_error, "reject.cacheInternalError", "The cache failed while storing") \
  ROW(internal_failure, "degraded.internalFailure", "The cache failed, so the work runs") \
  ROW(trim_ttl, "trim.ttl", "Expired entries were removed") \
  ROW(trim_lru, "trim.lru", "The least recently used entries made room within a kind or a task") \
  ROW(trim_pressure, "trim.pressure", "Entries were removed to meet the total budget") \
  ROW(trim_emergency, "trim.emergency", "Entries were removed down to the emergency target") \
  ROW(cleanup_success, "cleanup.success", "A cleanup handler ran") \
  ROW(cleanup_failure, "cleanup.failure", "A cleanup handler threw") \
  ROW(task_flush, "lifecycle.taskFlush", "A task's entries were removed") \
  ROW(workspace_flush, "lifecycle.workspaceFlush", "A workspace's entries were removed") \
  ROW(shutdown, "lifecycle.shutdown", "The engine shut down")
// clang-format on

namespace joyride {

enum class Reason : std::uint8_t {
#define JOYRIDE_ENUMERATOR(name, code, meaning) name,
  JOYRIDE_REASONS(JOYRIDE_ENUMERATOR)
#undef JOYRIDE_ENUMERATOR
};

struct ReasonRow {
  Reason reason;
  std::string_view code;
  std::string_view meaning;
};

inline constexpr std::array reasons{
#define JOYRIDE_ROW(name, code, meaning) ReasonRow{Reason::name, code, meaning},
    JOYRIDE_REASONS(JOYRIDE_ROW)
#undef JOYRIDE_ROW
};

constexpr std::string_view code_of(Reason reason) {
  return reasons.at(static_cast<std::size_t>(reason)).code;
}

constexpr std::string_view meaning_of(Reason reason) {
  return reasons.at(static_cast<std::size_t>(reason)).meaning;
}

}  // namespace joyride
