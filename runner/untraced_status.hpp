#pragma once

#include "runner/file_calls.hpp"
#include "workspace/descriptor.hpp"

namespace joyride::runner {

/// A process that finds a tracer in its /proc status takes it for a debugger, and doctest then traps at each failed
/// assertion. If the call opens that file, this answers it with a copy that names none, and returns true.
bool answer_with_untraced_status(const workspace::Descriptor& listener, std::uint64_t id, const Call& call);

}  // namespace joyride::runner
