#pragma once

#include "actors/core.hpp"
#include "search/grep.hpp"

namespace joyride::actors {

/// Answers from the task's search results if the scan proves one, and otherwise runs the grep and stores its result.
GrepResult grep_for_task(Core& core, const GrepRequest& request, const search::ScanNeed& need, search::Grep& grep);

}  // namespace joyride::actors
