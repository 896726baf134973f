#pragma once

#include <cstdint>
#include <string>
#include <string_view>

// The places where tools keep their own state. Without these rules most runs would change their own inputs.
namespace joyride::policy {

enum class Privacy : std::uint8_t {
  none,
  cache,  ///< a file that was only read is an input, and one that was rewritten must still exist
  build,  ///< the same, but others use what was written, so it must be as the run left it
  log,    ///< ignored
};

/// Where the run's tools keep their temporary files, and whose they are.
struct TempFolder {
  std::string path;
  unsigned user = 0;
};

/// What the entry `name` of `folder` is, with all below it. Without `temp`, its rows do not apply.
Privacy privacy_of(std::string_view folder, std::string_view name, const TempFolder& temp = {});

/// Whether a run that touches an entry of this name builds into the folder around it.
bool marks_build_folder(std::string_view name);

}  // namespace joyride::policy
