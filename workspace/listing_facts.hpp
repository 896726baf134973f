#pragma once

#include <optional>
#include <string>

#include "policy/cause.hpp"
#include "policy/path_fact.hpp"

namespace joyride::workspace {

enum class ListingDepth : bool { names, details };

/// Records what `ls` shows of one operand, or says why that cannot be proven.
std::optional<policy::Cause> record_listing(const std::string& path, ListingDepth depth, policy::PathFacts& facts);

}  // namespace joyride::workspace
