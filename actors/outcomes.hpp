#pragma once

#include "actors/context.hpp"

// The ways in which a request ends. Each is logged before it is answered, so a report that follows has it.
namespace joyride::actors {

void answer_with_hit(Context& context, Query& query, policy::SharedEntry entry);
void answer_without_ticket(Context& context, Query& query, const policy::Cause& cause);
/// Gives the query's own reason for the miss.
void answer_with_ticket(Context& context, Query& query);

/// False if the caller has stopped waiting, and so believes that nothing was stored.
bool answer_store(Context& context, Deposit& deposit, const policy::Cause& cause);

/// Never throws: a log that fails must not fail the work.
void record(Context& context, Record record) noexcept;
void record_upkeep(Context& context, const policy::Cause& cause, const TaskId& task = {}, std::uint64_t count = 1);

}  // namespace joyride::actors
