#pragma once

#include <optional>
#include <string>
#include <vector>

#include "runner/invocation.hpp"

namespace joyride::runner {

/// The file that the shell would run for `name`. Nothing if it would run a function, or complain.
std::optional<std::string> find_program(const std::string& name);

/// Becomes the command. If that fails, the shell takes over and fails in its own words.
[[noreturn]] void become_command(const Invocation& invocation, const std::optional<std::string>& program);

[[noreturn]] void become_shell(const std::string& shell, std::vector<std::string> arguments);

}  // namespace joyride::runner
