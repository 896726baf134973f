#pragma once

#include "hosts/json/fields.hpp"
#include "joyride/search.hpp"

// The JSON form of glob, find and grep.
namespace joyride::hosts {

using ThreeNames = std::array<std::string_view, 3>;

// In the order of their enums.
inline constexpr ThreeNames entry_type_names{"file", "dir", "symlink"};
inline constexpr ThreeNames freshness_names{"scanned", "live", "ttl"};
inline constexpr ThreeNames output_names{"lines", "counts", "files"};

/// These leave the workspace and the stop token to the caller.
GlobRequest decode_glob(const Fields& params);
FindRequest decode_find(const Fields& params);
GrepRequest decode_grep(const Fields& params);

/// The rows are a written list: see `is_written_list`.
Json encode(const GlobResult& result);
Json encode_in_columns(const GlobResult& result);
Json encode(const FindResult& result);
Json encode(const GrepResult& result, const GrepRequest& request);
Json encode(const ScanStatus& status);

}  // namespace joyride::hosts
