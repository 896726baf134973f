#include "search/glob_intent.hpp"

#include "joyride/error.hpp"
#include "policy/paths.hpp"
#include "policy/words.hpp"

namespace joyride::search {

std::string glob_as_meant(std::string_view glob, std::string_view folder) {
  const auto refuse = [&](const std::string& cause) {
    return Error("bad glob \"" + std::string(glob) + "\": " + cause);
  };
  if (glob.starts_with('!')) {
    throw refuse("a leading ! excludes nothing here; a name that begins with one is \\!");
  }
  if (policy::contains(glob, "//") || policy::contains(glob, "/../")) {
    throw refuse("no path has an empty part or .. in it");
  }
  return glob.starts_with('/') && policy::is_within(glob, folder) ? '/' + std::string(policy::relative_to(glob, folder))
                                                                  : std::string(glob);
}

}  // namespace joyride::search
