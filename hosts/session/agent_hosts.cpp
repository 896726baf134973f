#include "hosts/session/agent_hosts.hpp"

#include <cstdlib>
#include <filesystem>
#include <iostream>

#include "hosts/json/json.hpp"

namespace joyride::hosts {
namespace {

void set_unless_taken(const char* name, const std::string& value) {
  if (const char* taken = std::getenv(name); taken != nullptr && *taken != '\0' && taken != value) {
    std::cerr << "joyride: " << name << " is set already, so the agent's commands may not reach joyride-sh\n";
  } else {
    ::setenv(name, value.c_str(), 1);
  }
}

/// For a host that looks for `bash` on PATH.
void stand_in_for_bash(const SessionPaths& paths) {
  const auto folder = paths.folder + "/bin";
  std::filesystem::create_directory(folder);
  std::filesystem::create_symlink(paths.runner, folder + "/bash");
  const char* path = std::getenv("PATH");
  ::setenv("PATH", (folder + ":" + (path != nullptr ? path : "/usr/bin:/bin")).c_str(), 1);
}

}  // namespace

std::span<const AgentHost> agent_hosts() {
  static constexpr auto all = std::to_array<AgentHost>({
      {"claude", [](const SessionPaths& paths) { set_unless_taken("CLAUDE_CODE_SHELL_PREFIX", paths.runner); }},
      {"gemini", stand_in_for_bash},
      {"opencode",
       [](const SessionPaths& paths) {
         set_unless_taken("OPENCODE_CONFIG_CONTENT", to_line({{"shell", paths.runner}}));
       }},
  });
  return all;
}

}  // namespace joyride::hosts
