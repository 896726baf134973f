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

/// The stale reason that a change to this path stands for.
Reason reason_for_change(std::string_view path);

inline constexpr std::string_view manifest_names =
    "Cargo.toml Gemfile go.mod package.json pom.xml pyproject.toml requirements.txt tsconfig.json";
inline constexpr std::string_view lockfile_names =
    "bun.lock bun.lockb Cargo.lock Gemfile.lock go.sum package-lock.json pnpm-lock.yaml poetry.lock uv.lock yarn.lock";

}  // namespace joyride::policy
