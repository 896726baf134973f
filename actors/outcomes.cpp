#include "actors/outcomes.hpp"

#include "policy/decisions.hpp"

namespace joyride::actors {
namespace {

using policy::TicketKind;

void answer_lookup(Context& context, Query& query, Finding finding, std::optional<HitAudit> hit = {}) {
  // Named, since GCC 12 destroys an aggregate within braces twice if a later element throws.
  LogEntry entry{Operation::lookup, finding.decision, query.claim.task, query.claim.label};
  record(context, {std::move(entry), context.now() - query.began, 1, std::move(hit)});
  query.reply->give(std::move(finding));
}

}  // namespace

void answer_with_hit(Context& context, Query& query, policy::SharedEntry entry) {
  const auto& claim = query.claim;
  auto decision = policy::decide({claim.hit_reason}, Operation::lookup);
  HitAudit audit{decision.audit_event, claim.key.text(),
                 claim.kind,           claim.task,
                 claim.hit_reason,     context.now() - entry->stored_at,
                 entry->run_time,      entry->proof ? entry->proof->summary() : "the key"};
  answer_lookup(context, query, {std::move(decision), std::move(entry)}, std::move(audit));
}

void answer_without_ticket(Context& context, Query& query, const policy::Cause& cause) {
  answer_lookup(context, query, {policy::decide(cause, Operation::lookup)});
}

void answer_with_ticket(Context& context, Query& query) {
  const bool observing = query.claim.switches.mode == Mode::diagnostics_only;
  if (observing && query.claim.reusable) {
    query.miss = {Reason::diagnostics_only, "otherwise " + std::string(code_of(query.miss.reason))};
  }
  query.claim.issued_at = context.now();
  query.miss = query.untraced_because.value_or(query.miss);
  const auto ticket =
      query.claim.reusable && query.claim.traceable && !observing ? TicketKind::reusable : TicketKind::diagnostic;
  answer_lookup(context, query,
                {policy::decide(query.miss, Operation::lookup, ticket), nullptr, std::make_shared<Claim>(query.claim)});
}

bool answer_store(Context& context, Deposit& deposit, const policy::Cause& cause) {
  auto decision = policy::decide(cause, Operation::store);
  LogEntry entry{Operation::store, decision, deposit.task, deposit.label};
  record(context, {std::move(entry), context.now() - deposit.began});
  return deposit.reply->give({policy::admission_for(cause.reason), std::move(decision)});
}

void record(Context& context, Record record) noexcept {
  try {
    context.to_journal(std::move(record));
  } catch (...) {
    // The log loses a line.
  }
}

void record_upkeep(Context& context, const policy::Cause& cause, const TaskId& task, std::uint64_t count) {
  record(context, {{Operation::upkeep, policy::decide(cause, Operation::upkeep), task, ""}, {}, count});
}

}  // namespace joyride::actors
