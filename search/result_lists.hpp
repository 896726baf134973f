#pragma once

#include <algorithm>
#include <optional>
#include <vector>

namespace joyride::search {

/// Joins what the parts of a search found, in order.
template <class Item>
std::vector<Item> joined(std::vector<std::vector<Item>> parts) {
  std::size_t size = 0;
  for (const auto& part : parts) {
    size += part.size();
  }
  std::vector<Item> all;
  all.reserve(size);
  for (auto& part : parts) {
    all.insert(all.end(), std::make_move_iterator(part.begin()), std::make_move_iterator(part.end()));
  }
  return all;
}

/// True if that dropped any.
template <class Item>
bool cut_to_limit(std::vector<Item>& items, std::optional<std::size_t> limit) {
  const bool is_over = limit && items.size() > *limit;
  if (is_over) {
    items.erase(items.begin() + static_cast<std::ptrdiff_t>(*limit), items.end());
  }
  return is_over;
}

}  // namespace joyride::search
