#pragma once

#include <functional>
#include <optional>
#include <string>

#include "policy/environment.hpp"

namespace joyride::workspace {

/// The variables through which git finds the user's settings.
struct GitEnvironment {
  std::string home{};
  std::string config_home{};
  std::optional<std::string> global_config{};
  std::string system_config{};

  static GitEnvironment from(const policy::Environment& variables);
};

/// The files outside the work tree whose rules apply to all of a repository.
struct ExcludeFiles {
  std::string repository;  ///< info/exclude
  std::string user;        ///< core.excludesFile, or its default
};

/// Gives a file's text, or nothing if it cannot be read.
using ReadText = std::function<std::string(const std::string& path)>;

/// Reads git's configuration, since starting git would cost more than a small search does.
ExcludeFiles find_exclude_files(const std::string& work_tree, const GitEnvironment& environment, const ReadText& read);

}  // namespace joyride::workspace
