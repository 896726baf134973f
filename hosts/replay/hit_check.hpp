#pragma once

#include <optional>
#include <string>

#include "hosts/json/service.hpp"

namespace joyride::hosts {

/// Does the work that a hit skipped, on a service that reuses nothing, and says what differs, if anything does.
std::optional<std::string> difference_from_real_work(Service& plain, const std::string& method, const Json& params,
                                                     const Json& hit);

}  // namespace joyride::hosts
