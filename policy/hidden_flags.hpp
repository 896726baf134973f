#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "policy/cause.hpp"

// Flags that reach a runner by another way than its argv. Each function names one that rules out reuse.
namespace joyride::policy {

/// Looks at the argv of a process that a check has started, and at PYTEST_ADDOPTS, GOFLAGS and MAKEFLAGS.
std::optional<Cause> refused_in_process(std::span<const std::string> argv, std::span<const std::string> environment);

bool is_pytest_configuration(std::string_view file_name);

/// Looks at `addopts` in the text of such a file.
std::optional<Cause> refused_addopts(std::string_view configuration);

bool may_configure_jest(std::string_view path);
std::optional<Cause> refused_jest_setting(std::string_view configuration);

}  // namespace joyride::policy
