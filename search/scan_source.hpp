#pragma once

#include <chrono>
#include <optional>
#include <stop_token>
#include <vector>

#include "search/scan_settings.hpp"
#include "search/scope.hpp"
#include "search/search_path.hpp"

namespace joyride::search {

using ScanTime = std::chrono::steady_clock::time_point;

/// What a search needs of a scan.
struct ScanNeed {
  SearchPath path;
  bool hidden;
  bool gitignore;
  bool node_modules;
  ScanCaching caching;
  IndexScope index_scope = IndexScope::nothing;
  bool wants_fingerprint = false;

  /// These resolve the request's path against `base`, and fill in its defaults.
  static ScanNeed of_listing(const ScanOptions& options, const std::string& base);
  static ScanNeed of_grep(const ScanOptions& options, const std::string& base);
};

/// One shared scan, lent to a worker together with the changes that it lacks.
struct Lease {
  Id slot;
  ScanKey key;
  bool live;
  ScanPointer base;  ///< null if there is none yet
  std::shared_ptr<const ContentIndex> index;
  std::vector<workspace::Change> changes;
  std::uint64_t last_change;
  ScanTime taken;
  std::chrono::milliseconds age;

  ScanPointer current{};  ///< what the worker made of it, for the owner to keep
  bool used = false;      ///< it served the search, or will serve such searches once it is made

  /// Sets `current`. True if that took a whole walk.
  bool bring_up_to_date(const workspace::GitEnvironment& git, const std::stop_token& stop);
};

/// Where one search gets its scan. It holds all that it needs, so any one thread may use it.
struct ScanSource {
  ScanNeed need;
  std::shared_ptr<const ScanSettings> settings;
  std::optional<Lease> workspace{};  ///< for a search in a subfolder, which uses it if it has that folder
  std::optional<Lease> own{};

  /// The sieve applies to a walk for this search alone.
  Scope open(const std::stop_token& stop, const Sieve& sieve = {});

  /// A new walk, if a scan that is only trusted for its age is too old to be believed when it shows nothing.
  std::optional<Scope> recheck(const std::stop_token& stop);
};

}  // namespace joyride::search
