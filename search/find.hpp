#pragma once

#include "search/scan_source.hpp"

namespace joyride::search {

FindResult find(const FindRequest& request, ScanSource& source, const std::stop_token& stop);

}  // namespace joyride::search
