#include "workspace/program_search.hpp"

#include <fcntl.h>

#include <array>

#include "policy/paths.hpp"
#include "policy/words.hpp"
#include "workspace/descriptor.hpp"
#include "workspace/path_observer.hpp"
#include "workspace/path_status.hpp"
#include "workspace/real_path.hpp"

namespace joyride::workspace {

std::optional<std::string> search_path(const std::string& name, const std::string& cwd,
                                       const policy::Environment& environment, policy::PathFacts& facts,
                                       Candidates candidates) {
  std::optional<std::string> found;
  std::vector<std::string> tried;
  for (const auto folder : policy::split(policy::contains(name, "/") ? "" : environment["PATH"], ':')) {
    const auto path = policy::join_path(policy::join_path(cwd, folder), name);
    if (std::ranges::count(tried, path) > 0) {
      continue;
    }
    tried.push_back(path);
    facts.add(observe(path, policy::Aspect::identity));
    if (!found && is_program(path)) {
      found = path;
    }
    if (found && candidates == Candidates::until_found) {
      break;
    }
  }
  return found;
}

bool is_what_its_name_says(const std::string& program) {
  const auto target = real_path(program).value_or("");
  const auto name = policy::file_name(program);
  const auto target_name = policy::file_name(target);
  // Debian's `which` is a script.
  if (name == "which" && policy::lists("/bin /usr/bin", policy::parent_path(target))) {
    return true;
  }
  const auto file = open_path(target, O_RDONLY | O_NONBLOCK);
  std::array<char, 4> magic{};
  return (target_name == name || policy::lists("busybox coreutils toybox", target_name)) &&
         ::read(file.get(), magic.data(), magic.size()) == 4 && std::string_view(magic.data(), 4) == "\177ELF";
}

}  // namespace joyride::workspace
