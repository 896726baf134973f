#pragma once

#include <ranges>

#include "messages/query.hpp"

namespace joyride::actors {

/// People search for passwords, so the query stays out of the log.
inline constexpr const char* search_label = "a search";

struct SearchKey {
  policy::Digest query;
  policy::Digest folder;
  policy::Digest included;
  policy::Digest excluded;
  policy::Digest options;
};

/// For JoyRide's own greps and for a host's searches alike.
inline void claim_search(messages::Claim& claim, const SearchKey& key) {
  claim.key_parts = {{Reason::search_query_changed, key.query},
                     {Reason::search_cwd_changed, key.folder},
                     {Reason::search_include_changed, key.included},
                     {Reason::search_exclude_changed, key.excluded},
                     {Reason::search_options_changed, key.options}};
  claim.key = policy::make_key(policy::KeySpace::grep_result, claim.key_parts | std::views::values);
  claim.kind = CacheKind::workspace_index;
  claim.safety = policy::Safety::workspace;
  claim.hit_reason = Reason::hit_search;
  claim.label = search_label;
}

}  // namespace joyride::actors
