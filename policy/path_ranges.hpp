#pragma once

#include <ranges>
#include <string>
#include <string_view>

#include "policy/paths.hpp"

// Questions about a std::set or std::map whose keys are absolute paths.
namespace joyride::policy {

/// The elements strictly below a folder.
template <class Sorted>
auto below(Sorted& sorted, std::string_view folder) {
  auto first = join_path(folder, "-");
  first.pop_back();
  auto last = first;
  ++last.back();
  return std::ranges::subrange(sorted.upper_bound(first), sorted.lower_bound(last));
}

template <class Sorted>
void erase_subtree(Sorted& sorted, const std::string& folder) {
  const auto range = below(sorted, folder);
  sorted.erase(range.begin(), range.end());
  sorted.erase(folder);
}

/// The element for the path, or for the nearest folder above it.
template <class Sorted>
auto find_at_or_above(Sorted& sorted, std::string path) {
  auto found = sorted.find(path);
  while (found == sorted.end() && path.size() > 1) {
    path.resize(parent_path(path).size());
    found = sorted.find(path);
  }
  return found;
}

template <class Sorted>
bool has_at_or_above(const Sorted& sorted, const std::string& path) {
  return !sorted.empty() && find_at_or_above(sorted, path) != sorted.end();
}

}  // namespace joyride::policy
