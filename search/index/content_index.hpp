#pragma once

#include <memory>
#include <stop_token>
#include <unordered_map>

#include "search/index/segment.hpp"
#include "search/scan/scan.hpp"

namespace joyride::search {

/// Tells which parts of a scan's files a pattern cannot match. It never changes, and it stays correct as the scan
/// moves on, because it knows files by the ids of their versions.
class ContentIndex {
 public:
  /// Null if the page has none.
  const Segment* segment_for(const Page& page) const;

  bool covers(const Listing& listing, IndexScope scope) const;
  std::size_t bytes() const { return bytes_; }

  /// Indexes the next few pages that are not covered, within `budget` bytes in all, and drops those that are gone.
  ContentIndex advanced(const Scan& scan, IndexScope scope, std::size_t budget, const std::stop_token& stop) const;

 private:
  bool covers(const Page& page, IndexScope scope) const;
  void add(const Page& page, std::shared_ptr<const Segment> segment);

  std::unordered_map<Id, std::shared_ptr<const Segment>> segments_by_lineage_;
  std::size_t bytes_ = 0;
};

}  // namespace joyride::search
