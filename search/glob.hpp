#pragma once

#include "search/scan_source.hpp"

namespace joyride::search {

GlobResult glob(const GlobRequest& request, ScanSource& source, const std::stop_token& stop);

}  // namespace joyride::search
