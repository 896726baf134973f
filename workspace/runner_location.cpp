#include "workspace/runner_location.hpp"

#include <dlfcn.h>
#include <link.h>
#include <unistd.h>

#include "workspace/real_path.hpp"

namespace joyride::workspace {
namespace {

std::optional<std::string> file_of_this_code() {
  Dl_info symbol{};
  link_map* object = nullptr;
  if (::dladdr1(reinterpret_cast<void*>(&file_of_this_code), &symbol, reinterpret_cast<void**>(&object),
                RTLD_DL_LINKMAP) == 0) {
    return std::nullopt;
  }
  // The loader has no name for the main program.
  return real_path(*object->l_name == '\0' ? "/proc/self/exe" : object->l_name);
}

std::optional<std::string> locate_runner() {
  if (const auto file = file_of_this_code()) {
    // The second place is for an installed library, whose own folder is no place for a program.
    for (const auto* place : {"/joyride-sh", "/joyride/joyride-sh"}) {
      if (auto path = file->substr(0, file->rfind('/')) + place; ::access(path.c_str(), X_OK) == 0) {
        return path;
      }
    }
  }
  return std::nullopt;
}

}  // namespace

const std::optional<std::string>& runner_location() {
  static const auto location = locate_runner();
  return location;
}

}  // namespace joyride::workspace
