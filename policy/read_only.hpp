#pragma once

#include <optional>
#include <span>
#include <string>
#include <variant>

#include "policy/cause.hpp"
#include "policy/inputs.hpp"

namespace joyride::policy {

/// Matches a command against the allowlist. Nothing if no form has its program; otherwise what it depends on, or the
/// subcommand or flag that no form admits.
std::optional<std::variant<Dependencies, Cause>> match_read_only(std::span<const std::string> argv);

/// Git's subcommand, after its global options.
std::string_view git_subcommand(std::span<const std::string> argv);

}  // namespace joyride::policy
