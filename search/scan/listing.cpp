#include "search/scan/listing.hpp"

#include <linux/limits.h>

#include <algorithm>
#include <atomic>
#include <utility>

namespace joyride::search {

Id new_ids(std::size_t count) {
  static std::atomic<Id> next = 1;
  return next.fetch_add(count);
}

std::span<const Entry>::iterator Page::lower_bound(std::string_view wanted) const {
  return std::ranges::lower_bound(std::span(entries), wanted, {}, [this](const Entry& entry) { return path(entry); });
}

PathRange PathRange::below(const std::string& folder) {
  constexpr char after_slash = '/' + 1;
  return folder.empty() ? PathRange{"", std::string(NAME_MAX + 1, '\xff')}
                        : PathRange{folder + '/', folder + after_slash};
}

std::size_t Listing::page_for(std::string_view path) const {
  const auto after = std::ranges::upper_bound(pages, path, {}, &Page::first_path);
  return std::max<std::ptrdiff_t>(after - pages.begin(), 1) - 1;
}

const Entry* Listing::find(std::string_view path) const {
  if (pages.empty()) {
    return nullptr;
  }
  const auto& page = *pages[page_for(path)];
  const auto entry = page.lower_bound(path);
  return entry != std::span(page.entries).end() && page.path(*entry) == path ? &*entry : nullptr;
}

void ListingBuilder::add(std::string_view folder, std::string_view name, Entry entry) {
  entry.path_start = static_cast<std::uint32_t>(page_.paths.size());
  entry.folder_length = static_cast<std::uint16_t>(folder.size());
  entry.name_length = static_cast<std::uint8_t>(name.size());
  entry.follows_sibling = !page_.entries.empty() && page_.entries.back().folder_length == folder.size() &&
                          page_.path(page_.entries.back()).starts_with(folder);
  page_.paths.append(folder).append(name).push_back('\0');
  page_.entries.push_back(entry);
  page_.files += entry.type == EntryType::file ? 1 : 0;
  page_.has_links_or_unreadable |= entry.traits.linked || entry.traits.unreadable;
  if (page_.entries.size() == entries_per_page_) {
    close_page();
  }
}

void ListingBuilder::close_page() {
  auto id = new_ids(page_.entries.size() + 1);
  for (auto& entry : page_.entries) {
    entry.id = entry.id != 0 ? entry.id : id++;
  }
  page_.id = id;
  page_.lineage = lineage_ != 0 ? std::exchange(lineage_, 0) : id;
  // The copy has no spare capacity, and the buffers serve again.
  listing_.pages.push_back(std::make_shared<const Page>(page_));
  page_.entries.clear();
  page_.paths.clear();
  page_.files = 0;
  page_.has_links_or_unreadable = false;
}

Listing ListingBuilder::finish() {
  if (!page_.entries.empty()) {
    close_page();
  }
  return std::move(listing_);
}

}  // namespace joyride::search
