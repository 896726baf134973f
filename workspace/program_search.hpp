#pragma once

#include <optional>
#include <string>

#include "policy/environment.hpp"
#include "policy/path_fact.hpp"

namespace joyride::workspace {

enum class Candidates : bool { until_found, all };

/// The program that a shell in `cwd` would run for `name`. Records each place that it looked.
std::optional<std::string> search_path(const std::string& name, const std::string& cwd,
                                       const policy::Environment& environment, policy::PathFacts& facts,
                                       Candidates candidates = Candidates::until_found);

/// False for a script or a version manager's shim, which could do anything.
bool is_what_its_name_says(const std::string& program);

}  // namespace joyride::workspace
