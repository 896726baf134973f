#pragma once

#include <memory>

#include "policy/git_index.hpp"
#include "workspace/git_location.hpp"

namespace joyride::workspace {

/// With the indexes of its submodules. Null if one of them cannot be understood.
std::shared_ptr<const policy::GitIndex> read_index(const GitLocation& location);

}  // namespace joyride::workspace
