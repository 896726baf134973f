#pragma once

#include <cstdint>
#include <string_view>

// The places where tools keep their own state. Without these rules most runs would change their own inputs.
namespace joyride::policy {

enum class Privacy : std::uint8_t {
  none,
  cache,  ///< a file that was only read is an input, and one that was rewritten must still exist
  log,    ///< ignored
};

/// What the entry `name` of `folder` is, with all below it. Without `temp_folder`, its rows do not apply.
Privacy privacy_of(std::string_view folder, std::string_view name, std::string_view temp_folder = {});

/// Whether a run that touches an entry of this name keeps a cache in the folder around it.
bool marks_cache_folder(std::string_view name);

}  // namespace joyride::policy
