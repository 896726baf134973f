#pragma once

#include <span>
#include <string>
#include <string_view>

namespace joyride::hosts {

struct SessionPaths {
  /// joyride-sh
  std::string runner;
  /// Removed when the session ends.
  std::string folder;
};

/// How to make one agent host run its commands through joyride-sh. The host still sees, and approves, the model's own
/// command. A setting that the user has made already is left alone.
struct AgentHost {
  std::string_view program;
  void (*set_up)(const SessionPaths&);
};

std::span<const AgentHost> agent_hosts();

}  // namespace joyride::hosts
