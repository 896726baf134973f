#pragma once

#include <array>
#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

namespace joyride::policy {

/// Something that a result can depend on. A stale result blames the first of its inputs that changed.
enum class Input : std::uint8_t {
  // The change feed follows these.
  git_refs,
  tracked_files,
  git_rules,
  git_index,
  untracked_names,
  ignored_names,
  ignored_attributes,
  git_objects,
  workspace_files,
  // These are recorded path by path.
  diff_drivers,
  linked_worktrees,
  program,
  path_search,
  working_folder,
  folder_names,
  folder_details,
  user_names,
  named_files,
  project_state,
};

inline constexpr auto input_meanings = std::to_array<std::string_view>({
    "git's references and configuration",
    "tracked files",
    "attributes and mailmap files",
    "the entries of git's index",
    "the names of untracked files",
    "the names of ignored files",
    "attributes files in ignored folders",
    "git's objects",
    "every file in the workspace",
    "git's diff drivers",
    "the folders of linked worktrees",
    "the program",
    "the folders on PATH",
    "the working directory",
    "the names in the listed folders",
    "the sizes, modes and times in the listed folders",
    "the names of users and groups",
    "the named files",
    "git's HEAD, manifests and lockfiles",
});

class Inputs {
 public:
  constexpr Inputs(std::initializer_list<Input> inputs = {}) {
    for (const auto input : inputs) {
      bits_ |= 1U << static_cast<unsigned>(input);
    }
  }

  constexpr Inputs operator|(Inputs other) const {
    other.bits_ |= bits_;
    return other;
  }
  constexpr bool overlaps(Inputs other) const { return (bits_ & other.bits_) != 0; }
  constexpr bool has(Input input) const { return overlaps({input}); }
  constexpr bool empty() const { return bits_ == 0; }

  std::vector<std::string> meanings() const {
    std::vector<std::string> found;
    for (std::size_t index = 0; index < input_meanings.size(); ++index) {
      if (has(static_cast<Input>(index))) {
        found.emplace_back(input_meanings.at(index));
      }
    }
    return found;
  }

 private:
  std::uint32_t bits_ = 0;
};

/// What to record before the work runs, so that its result can be proven later.
struct Dependencies {
  Inputs inputs{};
  std::string program{};
  /// Where git's -C options lead, from the working directory.
  std::string folder{};
  std::vector<std::string> operands{};
};

}  // namespace joyride::policy
