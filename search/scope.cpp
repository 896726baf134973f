#include "search/scope.hpp"

#include <fcntl.h>

namespace joyride::search {

Scope::Scope(ScanPointer scan, const Filter& filter)
    : scan_(std::move(scan)),
      root_(open_root(scan_->key.root)),
      prefix_length_(filter.folder.empty() ? 0 : filter.folder.size() + 1),
      hidden_(filter.hidden),
      node_modules_(filter.node_modules) {
  const auto& listing = scan_->listing;
  const auto* folder = listing.find(filter.folder);
  starts_in_node_modules_ = folder != nullptr && folder->traits.in_node_modules;
  const auto range = PathRange::below(filter.folder);
  const auto first = listing.page_for(range.first);
  const auto last = listing.page_for(range.end);
  for (auto number = first; number <= last && !listing.pages.empty(); ++number) {
    const auto& page = *listing.pages[number];
    const std::span all(page.entries);
    slices_.push_back({page,
                       {number == first ? page.lower_bound(range.first) : all.begin(),
                        number == last ? page.lower_bound(range.end) : all.end()}});
  }
}

bool Scope::is_in_no_further_node_modules(const Page& page, const Entry& entry) const {
  const auto from_slash = page.path(entry).substr(prefix_length_ - (starts_in_node_modules_ ? 1 : 0));
  return starts_in_node_modules_ && from_slash.find("/node_modules/") == std::string_view::npos &&
         !(entry.type == EntryType::dir && from_slash.ends_with("/node_modules"));
}

void Scope::for_each_link_or_unreadable(const auto& visit) const {
  for (const auto& [page, entries] : slices_) {
    for (const auto& entry : entries.first(page.has_links_or_unreadable ? entries.size() : 0)) {
      if ((entry.traits.linked || entry.traits.unreadable) && admits(page, entry)) {
        visit(page, entry);
      }
    }
  }
}

ScanFacts Scope::facts() const {
  ScanFacts facts{.freshness = freshness, .cache_age = age};
  for_each_link_or_unreadable([&](const Page&, const Entry& entry) { facts.skipped += entry.traits.unreadable; });
  return facts;
}

std::optional<policy::Digest> Scope::fingerprint() const {
  policy::Hasher hasher;
  for (const auto& slice : slices_) {
    hasher.add(slice.page.id);
  }
  bool is_known = is_watched;
  const auto before = workspace::file_time_now();
  for_each_link_or_unreadable([&](const Page& page, const Entry& entry) {
    struct stat status {};
    is_known = is_known && ::fstatat(root(), page.path(entry).data(), &status, AT_SYMLINK_NOFOLLOW) == 0 &&
               workspace::is_old_enough_to_trust(status, before);
    hasher.add(workspace::stamp_of(status));
  });
  return is_known ? std::optional(hasher.finish()) : std::nullopt;
}

}  // namespace joyride::search
