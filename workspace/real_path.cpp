#include "workspace/real_path.hpp"

#include <cerrno>
#include <climits>
#include <cstdlib>
#include <system_error>

#include "joyride/error.hpp"
#include "policy/secrets.hpp"

namespace joyride::workspace {

std::optional<std::string> real_path(const std::string& path) {
  char resolved[PATH_MAX];
  if (path.find('\0') != std::string::npos) {
    errno = EINVAL;
    return std::nullopt;
  }
  return ::realpath(path.c_str(), resolved) != nullptr ? std::optional<std::string>(resolved) : std::nullopt;
}

std::string real_folder(const std::string& path, std::string_view role) {
  if (auto folder = real_path(path.empty() ? "." : path + "/")) {
    return std::move(*folder);
  }
  const auto cause = std::generic_category().message(errno);
  throw Error("cannot use " + policy::for_log(path) + " as the " + std::string(role) + ": " + cause);
}

}  // namespace joyride::workspace
