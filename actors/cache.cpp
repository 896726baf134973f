#include "actors/cache.hpp"

#include <algorithm>
#include <gsl/util>
#include <ranges>

#include "actors/outcomes.hpp"
#include "policy/flakiness.hpp"

namespace joyride::actors {

using policy::SharedEntry;

bool Cache::is_retired(const policy::Stamp& stamp) const {
  const auto owner = owners_.find(stamp.task);
  return owner != owners_.end() && stamp.generation < owner->second.first_live;
}

Reason Cache::reason_for_no_entry(const Claim& claim) const {
  if (claim.key_parts.empty()) {
    return Reason::no_entry;
  }
  const auto owner = owners_.find(claim.stamp.task);
  if (owner == owners_.end() || owner->second.last_key_parts.empty()) {
    return Reason::search_no_entry;
  }
  const auto different = std::ranges::mismatch(claim.key_parts, owner->second.last_key_parts).in1;
  return different == claim.key_parts.end() ? Reason::search_no_entry : different->first;
}

void Cache::handle(Find& message) {
  auto& query = *message.query;
  const auto& claim = query.claim;
  if (is_retired(claim.stamp)) {
    return answer_without_ticket(context_, query, {Reason::task_generation_changed});
  }
  if (query.failed_run_of) {
    query.reply->give({.entry = last_failure(query)});
    return;
  }
  if (query.command && query.command->proving == Proving::traced && claim.traceable) {
    query.untraced_because = owners_[claim.stamp.task].tracing.verdict(claim.key.digest, context_.now());
    query.claim.traceable = !query.untraced_because;
  }
  if (query.must_run) {
    query.miss = *query.must_run;
    return context_.to_snapshot(Validate{std::move(message.query), {}});
  }
  query.miss = {reason_for_no_entry(claim)};
  std::vector<SharedEntry> candidates;
  const auto versions = shelf_.versions(claim.stamp.task, claim.key);
  const auto now = context_.now();
  for (const auto& entry : versions | std::views::reverse) {
    auto objection = policy::objection(*entry, claim.stamp, query.declared, now);
    // The newest entry explains the miss. If it is a candidate, the snapshot actor will.
    query.miss = objection.value_or(policy::Cause{Reason::no_entry});
    if (!objection) {
      candidates.push_back(entry);
    }
  }
  context_.to_snapshot(Validate{std::move(message.query), std::move(candidates)});
}

void Cache::handle(Serve& message) {
  auto& query = *message.query;
  if (is_retired(query.claim.stamp)) {
    answer_without_ticket(context_, query, {Reason::task_generation_changed});
  } else if (context_.is_degraded()) {
    answer_without_ticket(context_, query, {Reason::cache_degraded});
  } else if (!shelf_.touch(message.entry)) {
    query.miss = {reason_for_no_entry(query.claim)};
    context_.to_snapshot(Validate{std::move(message.query), {}});
  } else if (query.claim.switches.mode == Mode::diagnostics_only) {
    answer_without_ticket(context_, query, {Reason::diagnostics_only, "otherwise a hit"});
  } else {
    owners_[query.claim.stamp.task].tracing.note_hit(query.claim.key.digest);
    answer_with_hit(context_, query, std::move(message.entry));
  }
}

void Cache::handle(Insert& message) {
  auto& deposit = *message.deposit;
  const SharedEntry entry = deposit.entry;
  owners_[entry->stamp.task].last_key_parts = deposit.key_parts;
  settle_contradictions(deposit);
  make_room_under_key(*entry);
  remove_expired();
  shelf_.insert(entry, std::move(message.charge));
  // A caller that gets no receipt cleans up by itself, so the handler must not run.
  bool answered = false;
  const auto withdraw = gsl::finally([&] {
    if (!answered) {
      shelf_.remove(entry);
    }
  });
  answered = answer_store(context_, deposit, deposit.outcome);
  schedule_expiry();
}

void Cache::settle_contradictions(Deposit& deposit) {
  auto& entry = *deposit.entry;
  for (const auto& older : shelf_.versions(entry.stamp.task, entry.key)) {
    if (policy::contradict(*older, entry)) {
      remove(older);
    } else if (policy::contradict(entry, *older)) {
      deposit.outcome = {Reason::flaky};
      entry.reusable = false;
      entry.disproves = true;
      entry.remark = meaning_of(Reason::flaky);
    }
  }
}

// Where a key has several results, those for reuse and those for reading are counted apart. A series of failures then
// does not push out the proof that an undone edit would hit.
void Cache::make_room_under_key(const policy::Entry& entry) {
  std::size_t kept = 1;
  for (const auto& older : shelf_.versions(entry.stamp.task, entry.key)) {
    if ((entry.versions == 1 || older->reusable == entry.reusable) && ++kept > entry.versions) {
      remove(older);
    }
  }
}

SharedEntry Cache::last_failure(const Query& query) const {
  const auto& commands = *query.failed_run_of;
  for (const auto& entry : shelf_.entries_of(query.claim.stamp.task)) {
    const bool wanted =
        entry->failure && (commands.empty() || std::ranges::count(commands, entry->failure->command) > 0);
    const auto objection = policy::objection(*entry, query.claim.stamp, {}, context_.now());
    if (wanted && objection->reason == Reason::entry_diagnostic_only) {
      return entry;
    }
  }
  return nullptr;
}

void Cache::handle(Forget& message) {
  for (const auto& entry : shelf_.versions(message.task, message.key)) {
    remove(entry);
  }
}

void Cache::handle(NoteTrace& message) {
  if (const auto owner = owners_.find(message.stamp.task); owner != owners_.end() && !is_retired(message.stamp)) {
    owner->second.tracing.note_run(message.key.digest, message.run, context_.now());
  }
}

void Cache::remove(const SharedEntry& entry) {
  if (entry->cleanup) {
    cleanups_.start(context_, entry);
  }
  shelf_.remove(entry);
}

std::uint64_t Cache::remove_chunk(const std::function<SharedEntry()>& next) {
  std::uint64_t count = 0;
  for (SharedEntry entry; count < entries_per_message && (entry = next()); ++count) {
    remove(entry);
  }
  return count;
}

void Cache::handle(Retire& message) {
  if (const auto owner = owners_.find(message.task); owner != owners_.end()) {
    owner->second = {std::max(owner->second.first_live, message.first_live)};
  }
  if (message.old_entries == OldEntries::leave_stale) {
    return;
  }
  if (remove_chunk([&] { return shelf_.any_older_than(message.task, message.first_live); }) == entries_per_message) {
    return context_.to_cache(kind_, std::move(message));
  }
  cleanups_.await(message.task, message.acknowledgement);
  if (message.old_entries == OldEntries::remove_with_task) {
    owners_.erase(message.task);
  }
}

void Cache::handle(Evict& message) {
  if (remove_expired() > 0) {
    return;
  }
  const auto& eviction = message.eviction;
  std::uint64_t freed = 0;
  const auto count = remove_chunk([&]() -> SharedEntry {
    auto entry = eviction.within_task ? shelf_.first_to_evict(message.task) : shelf_.first_to_evict();
    if (!entry || freed >= eviction.bytes || entry->cost.safety > eviction.safety) {
      return nullptr;
    }
    freed += entry->cost.bytes;
    return entry;
  });
  if (count > 0) {
    record_upkeep(context_, {eviction.reason}, {}, count);
  }
}

std::uint64_t Cache::remove_expired(bool everything) {
  const auto count = remove_chunk([&, now = everything ? Time::max() : context_.now()] {
    auto entry = shelf_.first_to_expire();
    return entry && entry->expires_at <= now ? entry : nullptr;
  });
  if (count > 0) {
    record_upkeep(context_, {Reason::trim_ttl}, {}, count);
  }
  return count;
}

void Cache::handle(Expire& message) {
  if (remove_expired(message.everything) == entries_per_message) {
    return context_.to_cache(kind_, std::move(message));
  }
  if (message.acknowledgement) {
    cleanups_.await({}, *message.acknowledgement);
  } else {
    next_expiry_ = Time::max();
  }
  schedule_expiry();
}

// Only a cleanup handler cannot wait for the next store to notice that its time has come.
void Cache::schedule_expiry() {
  const auto first = shelf_.first_to_expire();
  if (first && first->cleanup && first->expires_at < next_expiry_) {
    // A timer cannot be cancelled, so a short one keeps those that are outdated from piling up.
    const auto now = context_.now();
    const auto delay = std::min<Duration>(first->expires_at - now, std::chrono::minutes(1));
    context_.after(delay, [&context = context_, kind = kind_] { context.to_cache(kind, Expire{}); });
    next_expiry_ = now + delay;
  }
}

// A flush may have been cut short, and only an empty cache is sure to hold nothing that it should have removed.
void Cache::recover() {
  while (const auto entry = shelf_.first_to_expire()) {
    remove(entry);
  }
  next_expiry_ = Time::max();
}

}  // namespace joyride::actors
