#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <variant>

#include "joyride/reason.hpp"

namespace joyride {

enum class DecisionType : std::uint8_t { hit, miss, stale, rejected, disabled, diagnostic_only, degraded };

/// What the caller does next.
enum class Fallback : std::uint8_t {
  reuse_cached_value,
  execute_normally,
  execute_and_store_diagnostic_only,
  execute_and_store_reusable_if_safe,
  reject_artifact,
  mark_stale_and_execute,
  do_not_store,
  disable_active_reuse,
};

struct Decision {
  DecisionType type;
  Reason reason;
  Fallback fallback;
  /// The reason's meaning, with the path, flag or variable concerned. It never holds a secret.
  std::string message;
  /// Finds this decision in the log.
  std::uint64_t audit_event;
};

namespace detail {
struct Claim;
}

/// The right to store one result, for the inputs as the lookup saw them.
template <class Value>
class Ticket {
 public:
  explicit Ticket(std::shared_ptr<const detail::Claim> claim) : claim_(std::move(claim)) {}
  Ticket(Ticket&&) noexcept = default;
  Ticket& operator=(Ticket&&) noexcept = default;

  std::shared_ptr<const detail::Claim> redeem() && { return std::move(claim_); }

 private:
  std::shared_ptr<const detail::Claim> claim_;
};

template <class Value>
struct Hit {
  Decision decision;
  Value value;
};

/// Do the work. If there is a ticket, store the result with it.
template <class Value>
struct NoHit {
  Decision decision;
  std::optional<Ticket<Value>> ticket;
};

template <class Value>
using Lookup = std::variant<Hit<Value>, NoHit<Value>>;

template <class Value>
const Decision& decision_of(const Lookup<Value>& lookup) {
  return std::visit([](const auto& outcome) -> const Decision& { return outcome.decision; }, lookup);
}

enum class Admission : std::uint8_t { stored, diagnostic_only, rejected, disabled };

struct [[nodiscard]] Receipt {
  Admission admission;
  Decision decision;
};

}  // namespace joyride
