#include "search/scan/listing_edit.hpp"

#include <algorithm>

namespace joyride::search {

void ListingEdit::insert(const Listing& found) {
  for (const auto& page : found.pages) {
    inserted_pages_.pages.push_back(page);
    for (const auto& entry : page->entries) {
      inserted_.push_back({page->path(entry), entry});
    }
  }
}

Listing ListingEdit::apply_to(const Listing& listing) {
  std::ranges::sort(removed_, {}, &PathRange::first);
  if (!std::ranges::is_sorted(inserted_, {}, &Item::path)) {
    std::ranges::sort(inserted_, {}, &Item::path);
  }
  Listing result;
  if (listing.pages.empty()) {
    rewrite(std::make_shared<const Page>(), inserted_, result);
    return result;
  }
  std::vector<bool> touched(listing.pages.size());
  for (const auto& range : removed_) {
    const auto first = listing.page_for(range.first);
    std::fill_n(touched.begin() + static_cast<std::ptrdiff_t>(first), listing.page_for(range.end) - first + 1, true);
  }
  auto next = inserted_.cbegin();
  for (std::size_t number = 0; number < listing.pages.size(); ++number) {
    if (!touched[number]) {
      result.pages.push_back(listing.pages[number]);
      continue;
    }
    const auto end = number + 1 == listing.pages.size()
                         ? inserted_.cend()
                         : std::ranges::lower_bound(next, inserted_.cend(), listing.pages[number + 1]->first_path(), {},
                                                    &Item::path);
    rewrite(listing.pages[number], {next, end}, result);
    next = end;
  }
  return result;
}

bool ListingEdit::is_same_version(const Entry& old, const Item& item) const {
  return old.stamp != 0 && old.stamp == item.entry.stamp && old.traits == item.entry.traits &&
         !written_.contains(item.path);
}

void ListingEdit::rewrite(const std::shared_ptr<const Page>& page, std::span<const Item> inserted,
                          Listing& result) const {
  std::vector<Item> items;
  items.reserve(page->entries.size() + inserted.size());
  std::size_t unchanged = 0;
  auto next = inserted.begin();
  const auto take_next = [&](Id id) {
    items.push_back(*next++);
    items.back().entry.id = id;
  };
  auto range = page->entries.empty() ? removed_.end()
                                     : std::ranges::upper_bound(removed_, page->first_path(), {}, &PathRange::end);
  for (const auto& old : page->entries) {
    const auto path = page->path(old);
    while (next != inserted.end() && next->path < path) {
      take_next(0);
    }
    while (range != removed_.end() && range->end <= path) {
      ++range;
    }
    if (range == removed_.end() || path < range->first) {
      items.push_back({path, old});
      ++unchanged;
    } else if (next != inserted.end() && next->path == path && is_same_version(old, *next)) {
      take_next(old.id);
      ++unchanged;
    }
  }
  while (next != inserted.end()) {
    take_next(0);
  }
  if (!items.empty() && unchanged == items.size() && unchanged == page->entries.size()) {
    result.pages.push_back(page);
    return;
  }
  // A page splits only when it has doubled, and then evenly.
  const auto parts = std::max<std::size_t>(items.size() / ListingBuilder::page_entries, 1);
  ListingBuilder builder(items.size() / parts + 1, page->lineage);
  for (const auto& [path, entry] : items) {
    builder.add(path.substr(0, entry.folder_length), path.substr(entry.folder_length), entry);
  }
  std::ranges::move(builder.finish().pages, std::back_inserter(result.pages));
}

}  // namespace joyride::search
