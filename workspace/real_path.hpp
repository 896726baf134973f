#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace joyride::workspace {

/// The canonical path, or nothing, with errno set.
std::optional<std::string> real_path(const std::string& path);

/// The same for a folder that must exist. Throws an Error that calls it by its `role`.
std::string real_folder(const std::string& path, std::string_view role);

}  // namespace joyride::workspace
