#pragma once

#include "actors/core.hpp"
#include "workspace/frame_socket.hpp"

namespace joyride::actors {

/// Serves one joyride-sh, from its lookup to its store. The command only ever runs on the client's side.
void answer_runner(Core& core, const workspace::FrameSocket& runner);

}  // namespace joyride::actors
