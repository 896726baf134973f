#include "policy/entry.hpp"

namespace joyride::policy {

std::optional<Cause> objection(const Entry& entry, const Stamp& request, const Declarations& declared, Time now) {
  if (entry.stamp.generation != request.generation) {
    return Cause{Reason::task_generation_changed};
  }
  if (entry.stamp.approval_boundary != request.approval_boundary) {
    return Cause{Reason::approval_boundary_changed};
  }
  if (entry.stamp.stale_marks != request.stale_marks) {
    return Cause{Reason::marked_stale};
  }
  if (now >= entry.expires_at) {
    return Cause{Reason::expired};
  }
  if (!entry.reusable) {
    return Cause{Reason::entry_diagnostic_only, entry.remark};
  }
  return entry.proof ? first_difference(entry.proof->declared, declared) : std::nullopt;
}

}  // namespace joyride::policy
