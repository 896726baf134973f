#pragma once

#include <deque>
#include <list>
#include <optional>
#include <span>

#include "search/scan_source.hpp"
#include "search/upkeep.hpp"

namespace joyride::search {

enum class Watch : std::uint8_t {
  none,
  coming,   ///< being set up, so a scan is worth making and cannot be believed yet
  current,  ///< every change so far has been noted
};

/// The shared scans. One thread owns this, and never waits for the disk in it: it lends scans to workers, and keeps
/// what they bring back unless something newer has happened to that scan meanwhile.
class ScanCache {
 public:
  explicit ScanCache(ScanSettings settings) : settings_(std::make_shared<const ScanSettings>(std::move(settings))) {}

  /// Takes the change feed's reports, in order.
  void note(std::span<const workspace::Change> changes);

  /// Drops the unwatched scans that a canonical path lies in or above. Watched ones look at the path again.
  void invalidate(const std::string& path);

  /// Drops the watched scans outside these workspaces, since their changes are no longer reported.
  void keep_only(std::span<const std::string> workspaces);

  void clear() { slots_.clear(); }

  /// Each source must be checked in.
  ScanSource check_out(ScanNeed need, const std::string& workspace, Watch watch, ScanTime now);
  void check_in(const ScanSource& source);

  /// When start_upkeep() will next have work, unless some is under way.
  std::optional<ScanTime> next_upkeep() const;
  std::optional<Upkeep> start_upkeep(ScanTime now);
  void finish_upkeep(const Upkeep& upkeep, ScanTime now);

  /// All but `watched`.
  ScanStatus status() const;

 private:
  struct NumberedChange {
    std::uint64_t number;
    workspace::Change change;
  };

  struct Slot {
    Id id;
    ScanKey key;
    bool live;
    ScanPointer scan{};
    ScanTime known_current{};
    std::deque<NumberedChange> unapplied{};
    std::shared_ptr<const ContentIndex> index = std::make_shared<const ContentIndex>();
    IndexScope index_scope = IndexScope::nothing;
    bool wanted = false;
    std::size_t leases = 0;
    ScanTime rests_until{};

    bool needs_upkeep() const;
  };

  void note(Slot& slot, const workspace::Change& change);
  Lease lend(const ScanKey& key, bool live, ScanTime now);
  Slot* take_back(const Lease& lease, IndexScope scope);
  void evict();

  std::shared_ptr<const ScanSettings> settings_;
  std::list<Slot> slots_;
  std::uint64_t last_change_ = 0;
  bool upkeep_under_way_ = false;
};

}  // namespace joyride::search
