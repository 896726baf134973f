#pragma once

#include <string>

namespace joyride::hosts {

/// Throws an Error that names the file and the cause.
std::string read_text_file(const std::string& path);

}  // namespace joyride::hosts
