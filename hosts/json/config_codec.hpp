#pragma once

#include "hosts/json/json.hpp"

namespace joyride::hosts {

/// What the JSON leaves out keeps its default. Throws Error for what is not understood.
Config decode_config(const Json& json);

/// The same for a file. An empty path gives the defaults.
Config read_config(const std::string& path);

}  // namespace joyride::hosts
