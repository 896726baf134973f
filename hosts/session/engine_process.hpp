#pragma once

#include <sys/types.h>

#include <string>
#include <vector>

#include "joyride/config.hpp"

namespace joyride::hosts {

/// A session's engine, in a process of its own, so that nothing that befalls it can reach the agent. It has no
/// terminal, and it ends when this object or this process does.
class EngineProcess {
 public:
  /// The roots are canonical. Call it before this process has threads.
  EngineProcess(const Config& config, const std::vector<std::string>& roots);
  EngineProcess(const EngineProcess&) = delete;
  EngineProcess& operator=(const EngineProcess&) = delete;
  /// Leaves nothing behind, even if the engine was killed.
  ~EngineProcess();

  /// For JOYRIDE_SOCKET. Empty if the engine could not start.
  const std::string& socket() const { return socket_; }
  /// A private folder that lasts as long as the session.
  std::string folder() const;

 private:
  pid_t pid_ = -1;
  int lifeline_ = -1;
  std::string socket_;
};

}  // namespace joyride::hosts
