#pragma once

#include "joyride/command.hpp"
#include "joyride/past_run.hpp"

namespace joyride::policy {

/// Fills in the run's text and its line counts. Throws Error for a malformed pattern.
void take_excerpt(const CommandOutput& output, const OutputQuery& query, PastRun& run);

}  // namespace joyride::policy
