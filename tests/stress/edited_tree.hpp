#pragma once

#include <array>
#include <mutex>

#include "tests/stress/model.hpp"
#include "tests/support/sandbox.hpp"
#include "workspace/descriptor.hpp"

namespace joyride::stress {

/// What can be edited. Each shows the moment of its last edit, after its tag.
enum class Part : std::uint8_t {
  text,    ///< note.txt holds `text-N`
  file,    ///< names/file-N.leaf
  folder,  ///< moving/folder-N/inner.leaf
  branch,  ///< `branch-N` is checked out
};

inline constexpr std::array parts{Part::text, Part::file, Part::folder, Part::branch};

constexpr std::string_view tag_of(Part part) {
  return std::array{"text-", "file-", "folder-", "branch-"}.at(static_cast<std::size_t>(part));
}

/// A repository, and a shell in another process that edits it and tells the engine nothing.
class EditedTree : public testing::Sandbox {
 public:
  EditedTree();

  /// `variant` chooses among the ways to make the edit. Does nothing while another edit is under way.
  void edit(Part part, bool variant);
  const History& history(Part part) const { return histories_.at(static_cast<std::size_t>(part)); }

 private:
  void tell_shell(const std::string& line) const;

  std::mutex editing_;
  std::array<History, parts.size()> histories_;
  workspace::Descriptor shell_;
};

}  // namespace joyride::stress
