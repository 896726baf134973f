#pragma once

#include <optional>
#include <string_view>

#include "policy/cause.hpp"

// Flags that reach a runner by another way than its argv. Each function names one that rules out reuse.
namespace joyride::policy {

/// `options` is the value of PYTEST_ADDOPTS, GOFLAGS or their like, and `tool` the words that it is added to.
std::optional<Cause> refused_option(std::string_view tool, std::string_view options);

bool is_pytest_configuration(std::string_view file_name);

/// Looks at `addopts` in the text of such a file.
std::optional<Cause> refused_addopts(std::string_view configuration);

}  // namespace joyride::policy
