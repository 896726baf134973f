#pragma once

#include <string>

#include "hosts/json/json.hpp"

// Reports in JSON, put into words for people and models.
namespace joyride::hosts {

/// Takes the result of report.diagnostics.
std::string status_text(const Json& diagnostics);

/// From the decisions in the log: the last lookup, and the store that followed it.
Json last_command_in(const Json& decisions);
std::string explanation_text(const Json& last_command);

/// `message (code)`
std::string reason_text(const Json& decision);

}  // namespace joyride::hosts
