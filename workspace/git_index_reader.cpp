#include "workspace/git_index_reader.hpp"

#include "policy/paths.hpp"
#include "workspace/descriptor.hpp"
#include "workspace/real_path.hpp"

namespace joyride::workspace {

std::shared_ptr<const policy::GitIndex> read_index(const GitLocation& location) {
  const auto path = location.git_folder + "/index";
  const auto bytes = read_file(path);
  if (!bytes) {
    return ::access(path.c_str(), F_OK) == 0 ? nullptr : std::make_shared<policy::GitIndex>();
  }
  auto index = policy::GitIndex::parse(*bytes);
  if (!index) {
    return nullptr;
  }
  for (const auto& submodule : index->submodules()) {
    policy::PathFacts unused;
    const auto folder = policy::join_path(location.worktree, submodule);
    const auto found = locate_repository(folder, unused);
    if (const auto* inner = std::get_if<GitLocation>(&found); inner != nullptr && inner->worktree == folder) {
      const auto inner_index = real_path(folder) == folder ? read_index(*inner) : nullptr;
      if (!inner_index) {
        return nullptr;
      }
      index->add_submodule_entries(*inner_index);
    }
  }
  return std::make_shared<policy::GitIndex>(std::move(*index));
}

}  // namespace joyride::workspace
