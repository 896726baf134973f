#pragma once

#include <string>
#include <string_view>

namespace joyride::policy {

/// Whether the text holds a key, token or password, colour codes or not.
bool holds_secret(std::string_view text);

/// Whether a value stored under this name is meant to be a secret.
bool names_secret(std::string_view name);

/// The start of the text, on one line.
std::string shortened(std::string_view text);

/// The same, but withheld whole if the text holds a secret.
std::string for_log(std::string_view text);

}  // namespace joyride::policy
