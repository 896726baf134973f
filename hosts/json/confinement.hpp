#pragma once

#include <span>
#include <string>

namespace joyride::hosts {

/// The canonical form of a path, which is relative to the first of the canonical `roots`. Throws Error unless it exists
/// and, with every link followed, lies within one of them.
std::string confined_path(const std::string& path, std::span<const std::string> roots);

}  // namespace joyride::hosts
