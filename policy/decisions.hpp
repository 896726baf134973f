#pragma once

#include "joyride/report.hpp"
#include "policy/cause.hpp"

namespace joyride::policy {

/// What a lookup that did not hit hands to the caller.
enum class TicketKind : std::uint8_t { none, diagnostic, reusable };

/// The reason alone sets the type. What the caller does next also depends on its ticket.
Decision decide(const Cause& cause, Operation operation, TicketKind ticket = TicketKind::none);

Admission admission_for(Reason reason);

/// The reason's meaning, with the detail made fit for a log.
std::string message_for(const Cause& cause);

}  // namespace joyride::policy
