#pragma once

#include <string>
#include <vector>

namespace joyride::workspace {

/// The form in which `exec` takes arguments and variables. It points into `texts`.
inline std::vector<char*> null_terminated(std::vector<std::string>& texts) {
  std::vector<char*> pointers;
  pointers.reserve(texts.size() + 1);
  for (auto& text : texts) {
    pointers.push_back(text.data());
  }
  pointers.push_back(nullptr);
  return pointers;
}

}  // namespace joyride::workspace
