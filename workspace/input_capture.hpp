#pragma once

#include <optional>
#include <string>

#include "policy/environment.hpp"
#include "policy/inputs.hpp"
#include "workspace/git_location.hpp"

namespace joyride::workspace {

/// Where a piece of work runs. The folders are canonical.
struct Setting {
  const std::string& workspace;
  const std::string& cwd;
  const policy::Environment& environment;
};

/// The inputs that are recorded path by path, and what the change feed needs to follow the rest.
struct CapturedInputs {
  policy::PathFacts facts{};
  /// Set if a result could not be proven.
  std::optional<policy::Cause> obstacle{};
  std::string program{};
  std::optional<GitLocation> repository{};
  /// What the result depends on beyond its form's inputs.
  policy::Inputs further{};
};

/// Must finish before the work starts.
CapturedInputs capture_inputs(const policy::Dependencies& dependencies, const Setting& setting);

}  // namespace joyride::workspace
