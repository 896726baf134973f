#include "actors/admission.hpp"

#include <algorithm>
#include <numeric>

#include "policy/decisions.hpp"
#include "policy/run_output.hpp"
#include "policy/secrets.hpp"
#include "policy/switches.hpp"
#include "policy/words.hpp"

namespace joyride::actors {
namespace {

std::optional<policy::Cause> bar_to_reuse(const Claim& claim, const CommandOutput& output, Purpose purpose) {
  if (output.exit_code != 0) {
    return policy::Cause{Reason::stored_failed_run, "exit status " + std::to_string(output.exit_code)};
  }
  if (claim.obstacle) {
    return claim.obstacle;
  }
  if (!claim.reusable || purpose == Purpose::reading) {
    return policy::Cause{Reason::stored_diagnostic};
  }
  const bool reads_worktree =
      claim.proof && claim.proof->mark && claim.proof->mark->inputs.has(policy::Input::tracked_files);
  // In any language, git's warning about line ends has this word. It comes only until the index is refreshed.
  if (reads_worktree && (policy::contains(output.err, "CRLF") || policy::contains(output.out, "CRLF"))) {
    return policy::Cause{Reason::unprovable_input, "a mention of CRLF, which git may not repeat"};
  }
  const bool is_check = claim.kind == CacheKind::verification;
  if (is_check && (policy::reports_failure(output.out) || policy::reports_failure(output.err))) {
    return policy::Cause{Reason::stored_failure_marker};
  }
  return std::nullopt;
}

/// Whether a failure says anything about the inputs: not if the run was stopped, or if they changed under it.
bool counts_against_inputs(const Claim& claim) {
  const auto obstacle = claim.obstacle.value_or(policy::Cause{Reason::stored}).reason;
  return claim.reusable && claim.proof && obstacle != Reason::interrupted && obstacle != Reason::file_changed;
}

std::optional<policy::Cause> screen(const Core& core, std::initializer_list<std::string_view> texts, CacheKind kind) {
  const auto& budgets = core.config().budgets;
  const auto limit = kind == CacheKind::scratch_artifact ? budgets.per_artifact : budgets.per_entry;
  const auto size =
      std::accumulate(texts.begin(), texts.end(), 0UL, [](auto sum, auto text) { return sum + text.size(); });
  if (ByteCount{size} > limit) {
    return policy::Cause{Reason::oversized, std::to_string(size) + " bytes"};
  }
  return std::ranges::any_of(texts, policy::holds_secret) ? std::optional(policy::Cause{Reason::secret_detected})
                                                          : std::nullopt;
}

std::optional<policy::Cause> charge(const Core& core, std::size_t bytes, Deposit& deposit) {
  auto& entry = *deposit.entry;
  entry.cost.bytes = policy::charged_bytes(bytes + (entry.proof ? entry.proof->bytes() : 0));
  if (!policy::can_ever_fit(core.config().budgets, entry.cost)) {
    return policy::Cause{Reason::oversized, std::to_string(entry.cost.bytes) + " bytes with its proof"};
  }
  return std::nullopt;
}

}  // namespace

std::optional<policy::Cause> open_deposit(const Core& core, const SharedClaim& claim, Deposit& deposit) {
  if (!claim) {
    return policy::Cause{Reason::unscoped_entry};
  }
  deposit.task = claim->task;
  deposit.workspace = claim->workspace;
  deposit.label = claim->label;
  deposit.key_parts = claim->key_parts;
  deposit.entry = std::make_shared<policy::Entry>(policy::Entry{
      .key = claim->key,
      .stamp = claim->stamp,
      .cost = {claim->kind, claim->safety, 0},
      .proof = claim->proof,
      .stored_at = deposit.began,
      .expires_at = policy::expiry(deposit.began, core.config().time_to_live[claim->kind]),
      .run_time = claim->issued_at == Time{} ? Duration{} : deposit.began - claim->issued_at,
      .versions = claim->versions,
  });
  const auto switches = core.switches();
  if (std::max(switches.mode, claim->switches.mode) == Mode::diagnostics_only) {
    deposit.outcome = {Reason::diagnostics_only};
  }
  const auto off = policy::switched_off(switches, claim->kind);
  return !off && claim->holds_only_secrets ? policy::Cause{Reason::secret_detected} : off;
}

std::optional<policy::Cause> weigh(const Core& core, std::initializer_list<std::string_view> texts, std::size_t bytes,
                                   Deposit& deposit) {
  const auto refusal = screen(core, texts, deposit.entry->cost.kind);
  return refusal ? refusal : charge(core, bytes, deposit);
}

Pending<Receipt> store_output(Core& core, const SharedClaim& claim, CommandOutput output, Purpose purpose) {
  return core.deposit([&](Deposit& deposit) {
    if (auto refusal = open_deposit(core, claim, deposit)) {
      return refusal;
    }
    auto& entry = *deposit.entry;
    auto bar = bar_to_reuse(*claim, output, purpose);
    const bool is_failed_check =
        bar && claim->kind == CacheKind::verification &&
        (bar->reason == Reason::stored_failed_run || bar->reason == Reason::stored_failure_marker);
    entry.disproves = is_failed_check && counts_against_inputs(*claim);
    // The whole output is screened, because a cut could split a secret.
    if (auto refusal = screen(core, {output.out, output.err}, claim->kind)) {
      if (!is_failed_check || (!claim->proof && !claim->obstacle)) {
        return refusal;
      }
      // None of the output is kept, but an earlier run must not pass for the last.
      output = {output.exit_code, "[The output was not kept: " + policy::message_for(*refusal) + "]\n"};
      bar = std::move(refusal);
    }
    if (is_failed_check) {
      entry.failure = {claim->command, claim->label, claim->output_cut, entry.disproves && !claim->obstacle};
    }
    if (bar) {
      entry.remark = bar->reason == Reason::stored_diagnostic ? "" : policy::message_for(*bar);
      deposit.outcome = std::move(*bar);
      entry.reusable = false;
      entry.cost.safety = policy::Safety::sensitive;
      if (claim->kind != CacheKind::verification) {
        output = {output.exit_code, policy::summary_of(output.out), policy::summary_of(output.err)};
      }
    }
    output.out.shrink_to_fit();
    output.err.shrink_to_fit();
    const auto bytes = output.out.size() + output.err.size();
    entry.value = std::move(output);
    return charge(core, bytes, deposit);
  });
}

}  // namespace joyride::actors
