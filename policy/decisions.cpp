#include "policy/decisions.hpp"

#include <atomic>

#include "policy/secrets.hpp"
#include "policy/words.hpp"

namespace joyride::policy {
namespace {

DecisionType type_for(Reason reason, TicketKind ticket) {
  const auto code = code_of(reason);
  if (code.starts_with("hit.")) {
    return DecisionType::hit;
  }
  if (code.starts_with("stale.")) {
    return DecisionType::stale;
  }
  if (code.starts_with("reject.")) {
    return DecisionType::rejected;
  }
  if (reason == Reason::cache_degraded || reason == Reason::internal_failure) {
    return DecisionType::degraded;
  }
  if (ticket == TicketKind::diagnostic || admission_for(reason) == Admission::diagnostic_only) {
    return DecisionType::diagnostic_only;
  }
  return code.starts_with("miss.config.") ? DecisionType::disabled : DecisionType::miss;
}

Fallback fallback_for(DecisionType type, Operation operation, TicketKind ticket) {
  switch (type) {
    case DecisionType::hit:
      return Fallback::reuse_cached_value;
    case DecisionType::stale:
      return Fallback::mark_stale_and_execute;
    case DecisionType::disabled:
      return Fallback::do_not_store;
    case DecisionType::degraded:
      return Fallback::disable_active_reuse;
    case DecisionType::rejected:
      return operation == Operation::store ? Fallback::reject_artifact : Fallback::execute_normally;
    case DecisionType::diagnostic_only:
      return ticket == TicketKind::none ? Fallback::execute_normally : Fallback::execute_and_store_diagnostic_only;
    case DecisionType::miss:
      break;
  }
  return ticket == TicketKind::none ? Fallback::execute_normally : Fallback::execute_and_store_reusable_if_safe;
}

}  // namespace

Decision decide(const Cause& cause, Operation operation, TicketKind ticket) {
  static std::atomic<std::uint64_t> events;
  const auto type = type_for(cause.reason, ticket);
  return {type, cause.reason, fallback_for(type, operation, ticket), message_for(cause), ++events};
}

Admission admission_for(Reason reason) {
  const auto code = code_of(reason);
  if (reason == Reason::stored) {
    return Admission::stored;
  }
  if (code.starts_with("store.") || reason == Reason::diagnostics_only || reason == Reason::flaky) {
    return Admission::diagnostic_only;
  }
  return code.starts_with("miss.config.") ? Admission::disabled : Admission::rejected;
}

std::string message_for(const Cause& cause) {
  std::string message(meaning_of(cause.reason));
  return cause.detail.empty() ? message : message.append(": ").append(for_log(cause.detail));
}

}  // namespace joyride::policy
