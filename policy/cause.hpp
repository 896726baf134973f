#pragma once

#include <string>

#include "joyride/reason.hpp"

namespace joyride::policy {

/// A reason, with the path, flag or variable that it is about.
struct Cause {
  Reason reason;
  std::string detail{};
};

}  // namespace joyride::policy
