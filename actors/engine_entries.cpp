// The Engine's lookups and stores.
#include <limits>

#include "actors/admission.hpp"
#include "actors/command_query.hpp"
#include "actors/search_claim.hpp"
#include "joyride/engine.hpp"
#include "policy/paths.hpp"
#include "policy/secrets.hpp"

namespace joyride {
namespace {

using namespace actors;
using policy::Cause;
using policy::digest_of;
using policy::KeySpace;
using policy::make_key;

template <class Value>
Pending<Lookup<Value>> look_up(Core& core, const TaskId& task, const std::function<void(Query&)>& prepare) {
  return core.find<Lookup<Value>>(task, prepare, [](Finding found) -> Lookup<Value> {
    if (found.entry) {
      return Hit<Value>{std::move(found.decision), std::any_cast<const Value&>(found.entry->value)};
    }
    return NoHit<Value>{std::move(found.decision),
                        found.claim ? std::optional(Ticket<Value>(std::move(found.claim))) : std::nullopt};
  });
}

/// For a store that names its task and generation in place of a ticket.
SharedClaim claim_without_lookup(Core& core, const TaskId& task, Generation generation, Claim claim) {
  claim.task = task;
  claim.stamp.generation = generation;
  claim.switches = core.switches();
  return std::make_shared<Claim>(std::move(claim));
}

std::optional<Cause> fill_with_text(const Core& core, std::string value, Deposit& deposit) {
  auto refusal = weigh(core, {value}, value.size(), deposit);
  value.shrink_to_fit();
  deposit.entry->value = std::move(value);
  return refusal;
}

std::optional<Cause> flaw_in(const ScratchArtifact& artifact, const Budgets& budgets) {
  if (artifact.task.name().empty()) {
    return Cause{Reason::missing_owner_task};
  }
  if (artifact.time_to_live <= Duration::zero()) {
    return Cause{Reason::missing_ttl};
  }
  if (!artifact.cleanup) {
    return Cause{Reason::missing_cleanup_handler};
  }
  if (artifact.size == ByteCount{0} || artifact.size > budgets.per_artifact) {
    return Cause{Reason::oversized, std::to_string(static_cast<std::uint64_t>(artifact.size)) + " bytes"};
  }
  return std::nullopt;
}

}  // namespace

Pending<Lookup<CommandOutput>> Engine::lookup(const Command& command) {
  return look_up<CommandOutput>(*core_, command.task, [&](Query& query) {
    ask_about_line(query, command.line, setting_for(command, query.claim.workspace));
  });
}

Pending<Lookup<CommandOutput>> Engine::lookup(const Command& check, const SuppliedProof& proof) {
  return look_up<CommandOutput>(*core_, check.task, [&](Query& query) {
    ask_about_line(query, check.line, setting_for(check, query.claim.workspace), Proving::supplied);
    query.declared = {proof.file_hashes,
                      {{"the runtime version", proof.runtime_version}, {"the tool version", proof.tool_version}}};
  });
}

Pending<Lookup<std::string>> Engine::lookup(const SearchQuery& search) {
  return look_up<std::string>(*core_, search.task, [&](Query& query) {
    auto& claim = query.claim;
    query.cwd = folder_in(claim.workspace, search.cwd);
    query.dependencies.inputs = {policy::Input::workspace_files};
    claim_search(claim, {digest_of(search.query), digest_of(query.cwd), digest_of(search.include_globs),
                         digest_of(search.exclude_globs), digest_of(search.case_sensitive, search.implementation)});
  });
}

Pending<Lookup<std::string>> Engine::lookup(const FileMetadataQuery& file) {
  return look_up<std::string>(*core_, file.task, [&](Query& query) {
    const auto path = policy::join_path(query.cwd, file.path);
    query.dependencies = {.inputs = {policy::Input::named_files}, .operands = {path}};
    query.claim.key = make_key(KeySpace::file_metadata, path, file.topic);
    query.claim.kind = CacheKind::workspace_index;
    query.claim.safety = policy::Safety::workspace;
    query.claim.label = "metadata of " + policy::for_log(file.path);
  });
}

Pending<Lookup<std::string>> Engine::lookup(const DiffQuery& diff) {
  return look_up<std::string>(*core_, diff.task, [&](Query& query) {
    if (diff.base_hash.empty() || diff.target_hash.empty()) {
      throw Error("a diff needs the hashes of both its versions");
    }
    query.claim.key =
        make_key(KeySpace::diff, policy::join_path(query.cwd, diff.path), diff.base_hash, diff.target_hash);
    query.claim.label = "a diff of " + policy::for_log(diff.path);
  });
}

Pending<Lookup<std::string>> Engine::lookup(const TaskEntryQuery& entry) {
  return look_up<std::string>(*core_, entry.task, [&](Query& query) {
    query.claim.key = make_key(KeySpace::task_local, entry.name);
    query.claim.label = "a task entry";
    query.claim.holds_only_secrets = policy::names_secret(entry.name);
  });
}

Pending<Receipt> Engine::store(Ticket<CommandOutput> ticket, CommandOutput output) {
  return store_output(*core_, std::move(ticket).redeem(), std::move(output), Purpose::reuse);
}

Pending<Receipt> Engine::store_diagnostic(Ticket<CommandOutput> ticket, CommandOutput output) {
  return store_output(*core_, std::move(ticket).redeem(), std::move(output), Purpose::reading);
}

Pending<Receipt> Engine::store(Ticket<std::string> ticket, std::string value) {
  return core_->deposit([&](Deposit& deposit) {
    const auto refusal = open_deposit(*core_, std::move(ticket).redeem(), deposit);
    return refusal ? refusal : fill_with_text(*core_, std::move(value), deposit);
  });
}

Pending<Receipt> Engine::store(TaskEntry entry) {
  return core_->deposit([&](Deposit& deposit) -> std::optional<Cause> {
    const auto claim = claim_without_lookup(*core_, entry.task, entry.generation,
                                            {.label = "a task entry",
                                             .key = make_key(KeySpace::task_local, entry.name),
                                             .holds_only_secrets = policy::names_secret(entry.name)});
    // The old value is out of date even if the new one is turned away.
    if (core_->has_actors()) {
      core_->runtime().to_lifecycle(ReplaceEntry{entry.task, entry.generation, claim->key});
    }
    if (auto refusal = open_deposit(*core_, claim, deposit)) {
      return refusal;
    }
    if (entry.task.name().empty()) {
      return Cause{Reason::unscoped_entry};
    }
    if (entry.time_to_live) {
      if (*entry.time_to_live <= Duration::zero()) {
        return Cause{Reason::missing_ttl};
      }
      deposit.entry->expires_at = policy::expiry(deposit.began, *entry.time_to_live);
    }
    return fill_with_text(*core_, std::move(entry.value), deposit);
  });
}

Pending<Receipt> Engine::store(ScratchArtifact artifact) {
  return core_->deposit([&](Deposit& deposit) {
    const auto key = make_key(KeySpace::scratch_artifact, artifact.kind, artifact.content);
    // An equal artifact does not replace the earlier one, whose cleanup could destroy what both describe.
    const auto claim = claim_without_lookup(*core_, artifact.task, artifact.generation,
                                            {.label = "a scratch artifact",
                                             .key = key,
                                             .kind = CacheKind::scratch_artifact,
                                             .versions = std::numeric_limits<std::size_t>::max()});
    auto refusal = open_deposit(*core_, claim, deposit);
    if (refusal = refusal ? refusal : flaw_in(artifact, core_->config().budgets); refusal) {
      return refusal;
    }
    deposit.entry->expires_at = policy::expiry(deposit.began, artifact.time_to_live);
    deposit.entry->cleanup = std::move(artifact.cleanup);
    return weigh(*core_, {artifact.content}, static_cast<std::size_t>(artifact.size), deposit);
  });
}

}  // namespace joyride
