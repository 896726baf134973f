#include "workspace/git_location.hpp"

#include <sys/stat.h>

#include "policy/paths.hpp"
#include "workspace/descriptor.hpp"
#include "workspace/path_observer.hpp"
#include "workspace/path_status.hpp"
#include "workspace/real_path.hpp"

namespace joyride::workspace {

using policy::Aspect;
using policy::Cause;
using policy::join_path;

namespace {

bool has_link(std::string_view path) {
  return path.size() > 1 &&
         (PathStatus::of(std::string(path), policy::Links::keep).is_link() || has_link(policy::parent_path(path)));
}

void record_steps(std::string_view path, policy::PathFacts& facts) {
  for (; path.size() > 1; path = policy::parent_path(path)) {
    const std::string step(path);
    facts.add(observe(step, Aspect::kind, policy::Links::keep));
    if (const auto target = PathStatus::of(step, policy::Links::keep).link_target; !target.empty() && real_path(step)) {
      record_steps(join_path(policy::parent_path(path), target), facts);
    }
  }
}

}  // namespace

std::optional<std::string> follow_links(const std::string& path, policy::PathFacts& facts) {
  auto real = real_path(path);
  if (real != path && has_link(path)) {
    record_steps(path, facts);
  }
  return real;
}

std::string first_line_of(const std::string& path) {
  const auto text = read_file(path).value_or("");
  return text.substr(0, text.find_first_of("\r\n"));
}

std::string git_folder_named_in(const std::string& worktree) {
  constexpr std::string_view prefix = "gitdir: ";
  const auto pointer = first_line_of(join_path(worktree, ".git"));
  return join_path(worktree, pointer.starts_with(prefix) ? pointer.substr(prefix.size()) : "");
}

std::variant<GitLocation, Cause> locate_repository(std::string folder, policy::PathFacts& facts) {
  for (struct stat status{};; folder.resize(policy::parent_path(folder).size())) {
    auto dot_git = join_path(folder, ".git");
    facts.add(observe(dot_git, Aspect::kind, policy::Links::keep));
    if (::stat(dot_git.c_str(), &status) == 0) {
      if (!S_ISDIR(status.st_mode)) {
        facts.add(observe(dot_git, Aspect::content));
        dot_git = git_folder_named_in(folder);
      }
      const auto git_folder = follow_links(dot_git, facts);
      const auto common = git_folder
                              ? follow_links(join_path(*git_folder, first_line_of(*git_folder + "/commondir")), facts)
                              : std::nullopt;
      if (!common) {
        return Cause{Reason::unprovable_input, dot_git};
      }
      return GitLocation{folder, *git_folder, *common};
    }
    const auto head = join_path(folder, "HEAD");
    facts.add(observe(head, Aspect::kind));
    if (folder == "/" || ::stat(head.c_str(), &status) == 0) {
      return Cause{Reason::unprovable_input, "the directory is in no git worktree"};
    }
  }
}

}  // namespace joyride::workspace
