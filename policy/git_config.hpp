#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "policy/cause.hpp"
#include "policy/environment.hpp"
#include "policy/inputs.hpp"

namespace joyride::policy {

struct GitSetting {
  /// The file that it is in, or empty.
  std::string file;
  std::string key;
  std::string value;
};

/// Reads the output of `git config --list --show-origin -z`.
std::vector<GitSetting> parse_git_settings(std::string_view listing);

/// Something in git's set-up that rules out reuse of the commands which have this input.
struct Hazard {
  Input input;
  Cause cause;
};

std::vector<Hazard> hazards_in(const std::vector<GitSetting>& settings);

/// The names of the filters that have a program. They run only on files whose attributes name them.
std::vector<std::string> filter_drivers(const std::vector<GitSetting>& settings);

/// A GIT_* variable that is not known to leave git in its repository, quiet, and running no other program.
std::optional<Cause> git_variable_obstacle(const Environment& environment);

/// Covers the variables that decide which configuration git reads.
Digest git_config_digest(const Environment& environment);

}  // namespace joyride::policy
