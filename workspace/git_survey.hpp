#pragma once

#include <memory>
#include <stop_token>
#include <string>
#include <vector>

#include "policy/git_config.hpp"
#include "policy/git_index.hpp"
#include "policy/proof.hpp"
#include "workspace/git_location.hpp"

namespace joyride::workspace {

/// What git's set-up means for reuse, for one repository, one git program and one environment.
struct GitSurvey {
  /// Every configuration file that git reads or would read, and the files that those name.
  policy::PathFacts facts{};
  /// What the survey rests on besides. The change feed sees these, so a proof need not hold them.
  policy::PathFacts layout{};
  std::vector<policy::Hazard> hazards{};
  /// The user's ignore file and then info/exclude, which overrides it.
  std::string excludes{};
  std::vector<std::string> submodules{};
  /// Set if a change to the index or to attributes could bring a filter into play.
  bool has_filters = false;
  /// Set if it could not be completed, perhaps only this once.
  bool failed = false;
};

struct SurveyOrder {
  GitLocation location;
  std::string program;
  std::shared_ptr<const policy::Environment> environment;
  std::vector<std::string> submodules;
};

/// Asks git itself, with commands that take no lock.
GitSurvey survey_repository(const SurveyOrder& order, const std::stop_token& stop);

}  // namespace joyride::workspace
