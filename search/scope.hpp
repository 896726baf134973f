#pragma once

#include <span>
#include <string>
#include <vector>

#include "search/index/content_index.hpp"
#include "search/scan/scan.hpp"

namespace joyride::search {

/// The part of a scan that one search looks at.
class Scope {
 public:
  struct Slice {
    const Page& page;
    std::span<const Entry> entries;
  };

  struct Filter {
    std::string folder;  ///< relative to the scan's root
    bool hidden;
    bool node_modules;
  };

  Scope(ScanPointer scan, const Filter& filter);

  const std::vector<Slice>& slices() const { return slices_; }

  /// The scan's root, which a page's paths are relative to.
  int root() const { return root_.get(); }

  /// Relative to the searched folder.
  std::string_view path(const Page& page, const Entry& entry) const { return page.path(entry).substr(prefix_length_); }

  bool admits(const Page& page, const Entry& entry) const {
    return (hidden_ || !entry.traits.hidden) &&
           (node_modules_ || !entry.traits.in_node_modules || is_in_no_further_node_modules(page, entry));
  }

  /// With the count of folders that could not be read.
  ScanFacts facts() const;

  /// Equal for two scopes of shared scans only if all their files are the same. Nothing if that cannot be told.
  std::optional<policy::Digest> fingerprint() const;

  Freshness freshness = Freshness::scanned;
  std::chrono::milliseconds age{};
  bool has_mtimes = true;
  bool is_watched = false;
  std::shared_ptr<const ContentIndex> index{};

 private:
  bool is_in_no_further_node_modules(const Page& page, const Entry& entry) const;
  void for_each_link_or_unreadable(const auto& visit) const;

  ScanPointer scan_;
  workspace::Descriptor root_;
  std::vector<Slice> slices_;
  std::size_t prefix_length_;
  bool hidden_;
  bool node_modules_;
  bool starts_in_node_modules_ = false;
};

}  // namespace joyride::search
