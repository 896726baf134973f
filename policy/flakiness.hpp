#pragma once

#include "policy/entry.hpp"

namespace joyride::policy {

/// Whether one run of a check passed, and the other failed, with no input that tells them apart.
bool contradict(const Entry& passed, const Entry& failed);

}  // namespace joyride::policy
