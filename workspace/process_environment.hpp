#pragma once

#include <memory>

#include "policy/environment.hpp"

namespace joyride::workspace {

/// This process's variables as they are now. Cheap while they stay the same.
std::shared_ptr<const policy::Environment> process_environment();

/// While it lives, process_environment() gives this thread what another thread saw. A worker needs that, because its
/// own reading could race with a `setenv` in the host.
class PinnedEnvironment {
 public:
  explicit PinnedEnvironment(std::shared_ptr<const policy::Environment> environment);
  PinnedEnvironment(const PinnedEnvironment&) = delete;
  PinnedEnvironment& operator=(const PinnedEnvironment&) = delete;
  ~PinnedEnvironment();

 private:
  std::shared_ptr<const policy::Environment> previous_;
};

/// Sums up who and where this process is: its user, its group and the machine's name.
policy::Digest process_identity();

}  // namespace joyride::workspace
