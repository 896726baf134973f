#pragma once

#include <memory>

#include "policy/environment.hpp"

namespace joyride::workspace {

/// This process's variables as they are now. Cheap while they stay the same.
std::shared_ptr<const policy::Environment> process_environment();

/// Sums up who and where this process is: its user, its group and the machine's name.
policy::Digest process_identity();

}  // namespace joyride::workspace
