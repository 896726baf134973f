#include "policy/keys.hpp"

#include "joyride/names.hpp"

namespace joyride::policy {

std::string Key::text() const {
  const auto name = joyride::detail::nth(space, "command-result", "grep-result", "verification", "scratch-artifact",
                                         "file-metadata", "diff", "task-local");
  return "joyride:" + std::string(name) + ":" + digest.hex();
}

}  // namespace joyride::policy
