#pragma once

#include <string_view>

#include "runner/invocation.hpp"

namespace joyride::runner {

/// Agent hosts call us in ways of their own. This turns each into what bash would be given, and `called_as` is argv[0].
void adapt_to_host(Invocation& invocation, std::string_view called_as);

}  // namespace joyride::runner
