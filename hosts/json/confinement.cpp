#include "hosts/json/confinement.hpp"

#include <algorithm>
#include <filesystem>

#include "joyride/error.hpp"

namespace joyride::hosts {

std::string confined_path(const std::string& path, std::span<const std::string> roots) {
  namespace fs = std::filesystem;
  std::error_code failure;
  const auto real = fs::canonical(fs::path(roots.front()) / path, failure);
  const auto holds_it = [&](const fs::path& root) { return std::ranges::mismatch(root, real).in1 == root.end(); };
  // One message for both, so that it does not tell what exists outside.
  if (failure || path.find('\0') != std::string::npos || std::ranges::none_of(roots, holds_it)) {
    throw Error(path.empty() ? "the workspace " + roots.front() + " is gone"
                             : "there is no " + path + " inside the workspace");
  }
  return real;
}

}  // namespace joyride::hosts
