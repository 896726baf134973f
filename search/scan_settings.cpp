#include "search/scan_settings.hpp"

#include <charconv>

namespace joyride::search {

ScanSettings ScanSettings::from(const policy::Environment& variables, ByteCount index_budget) {
  ScanSettings settings{.index_budget = static_cast<std::size_t>(index_budget),
                        .git = workspace::GitEnvironment::from(variables)};
  const auto read = [&]<class Value>(const std::string& name, Value& value) {
    const auto text = variables[name];
    std::uint32_t number = 0;
    const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
    if (error == std::errc() && end == text.end()) {
      value = Value(number);
    } else if (!text.empty()) {
      settings.problem = name + " is not a whole number";
    }
  };
  read("FS_SCAN_CACHE_TTL_MS", settings.time_to_live);
  read("FS_SCAN_EMPTY_RECHECK_MS", settings.empty_recheck);
  read("FS_SCAN_CACHE_MAX_ENTRIES", settings.most_scans);
  settings.most_scans = settings.problem.empty() ? settings.most_scans : 0;
  return settings;
}

}  // namespace joyride::search
