#include "search/glob_intent.hpp"

#include "joyride/error.hpp"
#include "policy/paths.hpp"
#include "policy/words.hpp"
#include "workspace/real_path.hpp"

namespace joyride::search {

std::string glob_as_meant(std::string_view glob, std::string_view folder) {
  const auto refuse = [&](const std::string& cause) {
    return Error("bad glob \"" + std::string(glob) + "\": " + cause);
  };
  if (glob.starts_with('!')) {
    throw refuse("a leading ! excludes nothing here; a name that begins with one is \\!");
  }
  const auto inner = (std::string(glob) + (glob.ends_with('/') ? "" : "/"));
  if (glob == ".." || policy::contains(inner, "//") || policy::contains(inner, "/../") ||
      policy::contains(inner, "/./")) {
    throw refuse("no path has an empty part, . or .. in it");
  }
  if (!glob.starts_with('/')) {
    return std::string(glob);
  }
  if (policy::is_within(glob, folder)) {
    return '/' + std::string(policy::relative_to(glob, folder));
  }
  // A leading slash anchors a glob, unless what follows can only be a path from the top, perhaps through a link.
  const auto wildcard = glob.find_first_of("*?[{\\");
  const std::string start(wildcard == std::string_view::npos ? glob : glob.substr(0, glob.rfind('/', wildcard)));
  const auto real = workspace::real_path(start);
  if (start.find('/', 1) == std::string::npos || !real || workspace::real_path(std::string(folder) + start)) {
    return std::string(glob);
  }
  if (policy::is_within(*real, folder)) {
    return policy::join_path("/", policy::relative_to(*real + std::string(glob.substr(start.size())), folder));
  }
  if (policy::is_within(folder, *real)) {
    throw refuse("it must lie inside the searched path");
  }
  return std::string(glob);
}

}  // namespace joyride::search
