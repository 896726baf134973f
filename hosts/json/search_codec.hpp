#pragma once

#include "hosts/json/fields.hpp"
#include "joyride/search.hpp"

// The JSON form of glob, find and grep.
namespace joyride::hosts {

/// These leave the workspace and the stop token to the caller.
GlobRequest decode_glob(const Fields& params);
FindRequest decode_find(const Fields& params);
GrepRequest decode_grep(const Fields& params);

Json encode(GlobResult result);
Json encode(FindResult result);
Json encode(GrepResult result, const GrepRequest& request);
Json encode(const ScanStatus& status);

}  // namespace joyride::hosts
