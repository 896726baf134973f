#pragma once

#include <stdexcept>

namespace joyride {

/// A request that cannot be carried out as asked. The message names the cause, and nothing else is affected.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace joyride
