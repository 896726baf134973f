#pragma once

#include "workspace/descriptor.hpp"

// The seccomp filter that holds up each call of the call table until a listener has seen it.
namespace joyride::runner {

/// Puts this process and all that it starts under the filter, and sends the listener down `socket`. Returns errno on
/// failure. Reads of descriptor 0 are held up only if `watches_stdin`.
int install_call_filter(int socket, bool watches_stdin);

/// The other end. Empty if the filter could not be installed.
workspace::Descriptor receive_listener(int socket);

}  // namespace joyride::runner
