#pragma once

#include <functional>

namespace joyride::workspace {

/// Runs the body on a thread with a descriptor table of its own, which starts empty but for the standard streams. The
/// limit on descriptors is per table, so this works when the host has used all of its own. The body must touch no
/// descriptor that was opened elsewhere. `meanwhile` runs on the calling thread. Throws what either throws.
void with_own_descriptors(
    const std::function<void()>& body, const std::function<void()>& meanwhile = [] {});

}  // namespace joyride::workspace
