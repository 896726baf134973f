#pragma once

#include <sstream>
#include <vector>

#include "hosts/json/json.hpp"
#include "tests/support/sandbox.hpp"

namespace joyride::testing {

using hosts::Json;

inline const std::string joyride_program = BUILD_DIR "/joyride";

inline std::vector<Json> json_lines(const std::string& text) {
  std::vector<Json> all;
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line);) {
    all.push_back(Json::parse(line));
  }
  return all;
}

}  // namespace joyride::testing
