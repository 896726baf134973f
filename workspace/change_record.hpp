#pragma once

#include <array>
#include <optional>
#include <string>

#include "policy/proof.hpp"

namespace joyride::workspace {

/// When each of the inputs that the feed follows last changed, and where.
class ChangeRecord {
 public:
  /// Nothing is known of the time before `start`.
  ChangeRecord(const std::string& root, policy::Tick start) { last_.fill({start, root}); }

  void note(policy::Inputs inputs, const std::string& path, policy::Tick now);
  std::optional<policy::Cause> first_change(policy::Inputs inputs, policy::Tick since, std::string_view root) const;

 private:
  struct LastChange {
    policy::Tick tick;
    std::string path;
  };

  std::array<LastChange, static_cast<std::size_t>(policy::Input::workspace_files) + 1> last_;
};

}  // namespace joyride::workspace
