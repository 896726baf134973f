#pragma once

#include <set>
#include <string>
#include <vector>

#include "search/scan/listing.hpp"

namespace joyride::search {

/// Replaces parts of a listing. Pages that come out the same stay shared, and files that are provably the same keep
/// their ids, so the index survives a second walk.
class ListingEdit {
 public:
  /// Ranges must not overlap.
  void remove(PathRange range) { removed_.push_back(std::move(range)); }

  /// Each entry must lie in a removed range.
  void insert(const Listing& found);

  /// Gives the file a new id even if `stat` shows no change, as after a write through a mapping.
  void mark_written(std::string path) { written_.insert(std::move(path)); }

  Listing apply_to(const Listing& listing);

 private:
  struct Item {
    std::string_view path;
    Entry entry;
  };

  void rewrite(const std::shared_ptr<const Page>& page, std::span<const Item> inserted, Listing& result) const;
  bool is_same_version(const Entry& old, const Item& item) const;

  std::vector<PathRange> removed_;
  std::vector<Item> inserted_;
  Listing inserted_pages_;
  std::set<std::string, std::less<>> written_;
};

}  // namespace joyride::search
