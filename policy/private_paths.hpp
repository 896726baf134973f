#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "policy/word_list.hpp"

// The places where tools keep their own state. Without these rules most runs would change their own inputs.
namespace joyride::policy {

enum class Privacy : std::uint8_t {
  none,
  cache,  ///< a file that was only read is an input, and one that was rewritten must still exist
  build,  ///< the same, but others use what was written, so it must be as the run left it
  log,    ///< ignored
};

struct Place {
  Privacy privacy = Privacy::none;
  /// Once any other program comes there, the path is an ordinary one. If none is named, all are its owners.
  WordList owners{};
  /// Each run makes its own, in which it may let any program work.
  bool is_made_anew = false;

  bool is_owned_by(std::string_view program) const;
};

/// Where the run's tools keep their temporary files, and whose they are.
struct TempFolder {
  std::string path;
  unsigned user = 0;
};

/// What the entry `name` of `folder` is, where the folder itself is `outer`. Without `temp`, its rows do not apply.
Place place_of(std::string_view folder, std::string_view name, const Place& outer = {}, const TempFolder& temp = {});

/// Whether the program makes nothing of the private names in a listing. These list a folder before Python
/// leaves its caches there, so that a first run would change its own inputs.
bool overlooks_private_names(std::string_view program);

/// Whether pytest's `--lf` chooses the tests by this file.
bool lists_last_failures(std::string_view path);

/// A run that touches an entry of this name builds into the folder around it. Cargo's target folder can have any name.
inline constexpr std::string_view build_folder_mark = ".rustc_info.json";

/// Whether the entry of a build folder is one that only cargo makes.
bool is_made_by_cargo(std::string_view name);

}  // namespace joyride::policy
