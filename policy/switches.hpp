#pragma once

#include <optional>

#include "joyride/config.hpp"
#include "policy/cause.hpp"
#include "policy/environment.hpp"

namespace joyride::policy {

/// The switches, turned down by the JOYRIDE_* variables.
Switches restricted(Switches switches, const Environment& environment);

/// Why this kind of result is neither looked up nor stored, if that is so.
std::optional<Cause> switched_off(const Switches& switches, CacheKind kind);

}  // namespace joyride::policy
