#pragma once

#include "policy/runner_messages.hpp"
#include "workspace/descriptor.hpp"

// The seccomp filter that holds up each call of the call table until a listener has seen it.
namespace joyride::runner {

/// The calls that a filter can spare.
struct FilterOptions {
  /// Whether reads of descriptor 0 are held up.
  bool watches_stdin;
  std::optional<policy::FstatSite> fstat_site;
};

/// Puts this process and all that it starts under the filter, and sends the listener down `socket`. Returns errno on
/// failure.
int install_call_filter(int socket, const FilterOptions& options);

/// The other end. Empty if the filter could not be installed.
workspace::Descriptor receive_listener(int socket);

}  // namespace joyride::runner
