#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "joyride/search.hpp"
#include "search/letter_set.hpp"

namespace joyride::search {

/// Never given out twice in a process. Later ones are larger.
using Id = std::uint64_t;

Id new_ids(std::size_t count = 1);

struct Traits {
  bool hidden : 1 = false;  ///< itself, or through a folder above it
  bool in_node_modules : 1 = false;
  bool unreadable : 1 = false;
  bool linked : 1 = false;  ///< has other hard links, through which it can change unreported

  bool operator==(const Traits&) const = default;
};

struct Entry {
  Id id = 0;                ///< stands for this version of the file
  std::uint64_t stamp = 0;  ///< zero if `stat` was too new to trust, or not asked for
  std::int64_t mtime_us = 0;
  std::uint32_t inode = 0;  ///< its low bits
  std::uint32_t path_start = 0;
  LetterSet name_letters = 0;
  std::uint16_t folder_length = 0;  ///< with the slash
  std::uint8_t name_length = 0;
  EntryType type = EntryType::file;
  Traits traits{};
  bool follows_sibling = false;  ///< the entry before it on the page is in the same folder
};

/// About a thousand neighbouring entries. A change copies one page, and the index has one segment for each.
struct Page {
  Id id = 0;
  Id lineage = 0;  ///< kept by the pages that changes make of this one
  std::vector<Entry> entries;
  std::string paths;
  std::size_t files = 0;
  bool has_links_or_unreadable = false;

  /// Relative to the scan's root, and followed by a NUL.
  std::string_view path(const Entry& entry) const {
    return {&paths[entry.path_start], std::size_t{entry.folder_length} + entry.name_length};
  }
  std::string_view name(const Entry& entry) const {
    return {&paths[entry.path_start + entry.folder_length], entry.name_length};
  }
  std::string_view first_path() const { return path(entries.front()); }
  std::span<const Entry>::iterator lower_bound(std::string_view path) const;
};

/// The paths from `first` up to, but without, `end`.
struct PathRange {
  std::string first;
  std::string end;

  static PathRange only(const std::string& path) { return {path, path + '\0'}; }
  /// All paths if the folder is empty.
  static PathRange below(const std::string& folder);
};

/// Entries sorted by the bytes of their paths. Copies share their pages, and no page is empty.
struct Listing {
  std::vector<std::shared_ptr<const Page>> pages;

  /// The number of the page on which a path is, or belongs.
  std::size_t page_for(std::string_view path) const;
  const Entry* find(std::string_view path) const;
};

/// Makes pages of entries that come in order.
class ListingBuilder {
 public:
  static constexpr std::size_t page_entries = 1024;

  /// `lineage` goes to the first page.
  explicit ListingBuilder(std::size_t entries_per_page = page_entries, Id lineage = 0)
      : entries_per_page_(entries_per_page), lineage_(lineage) {}

  /// `folder` is empty or ends in a slash. An entry without an id gets a new one.
  void add(std::string_view folder, std::string_view name, Entry entry);
  Listing finish();

 private:
  void close_page();

  std::size_t entries_per_page_;
  Id lineage_;
  Page page_;
  Listing listing_;
};

}  // namespace joyride::search
