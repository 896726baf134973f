#include "workspace/real_path.hpp"

#include <fcntl.h>
#include <linux/openat2.h>
#include <sys/syscall.h>

#include <cerrno>
#include <climits>
#include <cstdlib>
#include <system_error>

#include "joyride/error.hpp"
#include "policy/secrets.hpp"
#include "policy/words.hpp"
#include "workspace/descriptor.hpp"

namespace joyride::workspace {
namespace {

/// Every lookup asks this. `realpath` would make a system call for each name in the path.
bool is_canonical_folder(const std::string& path) {
  if (!path.starts_with('/') || path.ends_with('/') || policy::contains(path, "/.") || policy::contains(path, "//") ||
      path.find('\0') != std::string::npos) {
    return false;
  }
  open_how how{.flags = O_PATH | O_DIRECTORY | O_CLOEXEC, .resolve = RESOLVE_NO_SYMLINKS};
  return static_cast<bool>(
      Descriptor(static_cast<int>(::syscall(SYS_openat2, AT_FDCWD, path.c_str(), &how, sizeof how))));
}

}  // namespace

std::optional<std::string> real_path(const std::string& path) {
  char resolved[PATH_MAX];
  if (path.find('\0') != std::string::npos) {
    errno = EINVAL;
    return std::nullopt;
  }
  return ::realpath(path.c_str(), resolved) != nullptr ? std::optional<std::string>(resolved) : std::nullopt;
}

std::string real_folder(const std::string& path, std::string_view role) {
  if (is_canonical_folder(path)) {
    return path;
  }
  if (auto folder = real_path(path.empty() ? "." : path + "/")) {
    return std::move(*folder);
  }
  const auto cause = std::generic_category().message(errno);
  throw Error("cannot use " + policy::for_log(path) + " as the " + std::string(role) + ": " + cause);
}

}  // namespace joyride::workspace
