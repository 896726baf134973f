#include "workspace/change_record.hpp"

#include "policy/paths.hpp"
#include "policy/words.hpp"

namespace joyride::workspace {

using policy::Input;

void ChangeRecord::note(policy::Inputs inputs, const std::string& path, policy::Tick now) {
  for (std::size_t index = 0; index < last_.size(); ++index) {
    if (inputs.has(static_cast<Input>(index))) {
      last_[index].tick = now;
      last_[index].path = path;
    }
  }
}

std::optional<policy::Cause> ChangeRecord::first_change(policy::Inputs inputs, policy::Tick since,
                                                        std::string_view root) const {
  for (std::size_t index = 0; index < last_.size(); ++index) {
    const auto input = static_cast<Input>(index);
    const auto& [tick, path] = last_[index];
    if (!inputs.has(input) || tick <= since) {
      continue;
    }
    auto cause = policy::blame({path}, root);
    const bool is_setting = policy::lists("config exclude attributes", policy::file_name(path));
    if (path == root || (input != Input::git_refs && input != Input::tracked_files && input != Input::git_rules)) {
      cause.reason = Reason::workspace_changed;
    } else if (input == Input::git_refs && !is_setting) {
      cause.reason = Reason::git_head_changed;
    }
    return cause;
  }
  return std::nullopt;
}

}  // namespace joyride::workspace
