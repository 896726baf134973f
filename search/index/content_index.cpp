#include "search/index/content_index.hpp"

#include <algorithm>

#include "search/parallel.hpp"

namespace joyride::search {

const Segment* ContentIndex::segment_for(const Page& page) const {
  const auto found = segments_by_lineage_.find(page.lineage);
  return found == segments_by_lineage_.end() ? nullptr : found->second.get();
}

bool ContentIndex::covers(const Page& page, IndexScope scope) const {
  const auto* segment = segment_for(page);
  return scope == IndexScope::nothing || (segment != nullptr && segment->covers(page, scope));
}

bool ContentIndex::covers(const Listing& listing, IndexScope scope) const {
  return std::ranges::all_of(listing.pages, [&](const auto& page) { return covers(*page, scope); });
}

void ContentIndex::add(const Page& page, std::shared_ptr<const Segment> segment) {
  bytes_ += segment->bytes();
  segments_by_lineage_.emplace(page.lineage, std::move(segment));
}

ContentIndex ContentIndex::advanced(const Scan& scan, IndexScope scope, std::size_t budget,
                                    const std::stop_token& stop) const {
  // Searches profit from each step as soon as it ends.
  constexpr std::size_t pages_in_a_step = 48;
  ContentIndex next;
  std::vector<const Page*> due;
  for (const auto& page : scan.listing.pages) {
    if (due.size() < pages_in_a_step && !covers(*page, scope)) {
      due.push_back(page.get());
    } else if (segment_for(*page) != nullptr) {
      next.add(*page, segments_by_lineage_.at(page->lineage));
    }
  }
  // Smaller blocks mean less reading and a larger index, which a small tree can afford.
  const auto block_bytes = std::clamp<std::size_t>(scan.listing.pages.size() * 400, 3 << 10, 32 << 10);
  const auto root = open_root(scan.key.root);
  std::atomic room =
      static_cast<std::int64_t>(std::min<std::size_t>(budget - std::min(budget, next.bytes_), INT64_MAX));
  std::vector<std::shared_ptr<const Segment>> made(due.size());
  for_each_in_parallel(due.size(), 1, stop, [&](std::size_t number) {
    made[number] =
        std::make_shared<const Segment>(*due[number], Segment::Source{root.get(), scope, block_bytes, room, stop});
  });
  for (std::size_t number = 0; number < due.size(); ++number) {
    next.add(*due[number], std::move(made[number]));
  }
  return next;
}

}  // namespace joyride::search
