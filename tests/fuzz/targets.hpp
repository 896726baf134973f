#pragma once

#include <algorithm>
#include <cstdlib>
#include <iostream>
#include <span>
#include <string>
#include <string_view>
#include <utility>

// Each target tries one input, and aborts if its judge disagrees with us. The judges are named in docs/testing.md.
namespace joyride::fuzz {

void try_classifier(std::string_view input);
void try_git_index(std::string_view input);
void try_glob(std::string_view input);
void try_ignore_file(std::string_view input);
void try_index_query(std::string_view input);
void try_replay_script(std::string_view input);
void try_requests(std::string_view input);
void try_shell_line(std::string_view input);

/// libFuzzer keeps the input that aborts.
void require(bool holds, const auto&... evidence) {
  if (!holds) {
    ((std::cerr << evidence << '\n'), ...);
    std::abort();
  }
}

/// Each byte picks a piece. A judge that is a process allows few runs, so each should be worth judging.
inline std::string spell(std::string_view input, std::span<const std::string_view> pieces) {
  std::string text;
  for (const unsigned char byte : input) {
    text += pieces[byte % pieces.size()];
  }
  return text;
}

/// Removes and returns what comes before the next separator, which is dropped.
inline std::string_view take_until(std::string_view& text, char separator) {
  const auto taken = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(taken.size() + 1, text.size()));
  return taken;
}

}  // namespace joyride::fuzz
