#include "search/scan_cache.hpp"

#include <algorithm>

#include "policy/paths.hpp"

namespace joyride::search {
namespace {

using namespace std::chrono_literals;
using policy::is_within;

/// Fewer changes than this cost the next search too little to be worth a thread.
constexpr std::size_t changes_worth_upkeep = 256;

/// Past this, one walk is cheaper.
constexpr std::size_t most_unapplied_changes = 100'000;

}  // namespace

void ScanCache::note(Slot& slot, const workspace::Change& change) {
  if (!slot.scan && is_within(slot.key.root, change.path)) {
    slot.rests_until = {};
  }
  auto& unapplied = slot.unapplied;
  if (!unapplied.empty() && unapplied.back().change.path == change.path &&
      unapplied.back().change.kind == change.kind) {
    unapplied.back().number = ++last_change_;
  } else if (unapplied.size() < most_unapplied_changes) {
    unapplied.push_back({++last_change_, change});
  } else {
    unapplied = {{++last_change_, {slot.key.root, workspace::Change::Kind::subtree}}};
  }
}

void ScanCache::note(std::span<const workspace::Change> changes) {
  for (auto& slot : slots_) {
    for (const auto& change : changes) {
      if (slot.live && concerns(change, slot.key.root)) {
        note(slot, change);
      }
    }
  }
}

void ScanCache::invalidate(const std::string& path) {
  slots_.remove_if([&](const Slot& slot) {
    return !slot.live && (is_within(path, slot.key.root) || is_within(slot.key.root, path));
  });
  note(std::array{workspace::Change{path, workspace::Change::Kind::name}});
}

void ScanCache::keep_only(std::span<const std::string> workspaces) {
  slots_.remove_if([&](const Slot& slot) {
    return slot.live && std::ranges::none_of(workspaces, [&](auto& root) { return is_within(slot.key.root, root); });
  });
}

Lease ScanCache::lend(const ScanKey& key, bool live, ScanTime now) {
  slots_.remove_if([&](const Slot& slot) {
    const bool has_expired = !slot.live && slot.scan && now - slot.known_current >= settings_->time_to_live;
    return has_expired || (slot.key == key && live && !slot.live);
  });
  auto slot = std::ranges::find_if(slots_, [&](const Slot& other) { return other.key == key && other.live == live; });
  if (slot == slots_.end()) {
    slot = slots_.insert(slot, {new_ids(), key, live});
  }
  ++slot->leases;
  const auto age = std::chrono::duration_cast<std::chrono::milliseconds>(now - slot->known_current);
  Lease lease{slot->id, key, live, slot->scan, slot->index, {}, last_change_, now, std::max(age, 1ms)};
  std::ranges::transform(slot->unapplied, std::back_inserter(lease.changes), &NumberedChange::change);
  return lease;
}

ScanSource ScanCache::check_out(ScanNeed need, const std::string& workspace, Watch watch, ScanTime now) {
  ScanSource source{std::move(need), settings_};
  const auto& wanted = source.need;
  const auto& folder = wanted.path.folder;
  if (wanted.caching == ScanCaching::off || settings_->time_to_live == 0ms || settings_->most_scans == 0) {
    return source;
  }
  // Grep leaves hidden files out by filtering, so that one index serves it both ways.
  const ScanKey whole{workspace, wanted.hidden || wanted.index_scope != IndexScope::nothing, wanted.gitignore};
  const bool is_inside = is_within(folder, workspace) && concerns({folder + "/name", {}}, workspace);
  if (is_inside && watch == Watch::current) {
    source.own = lend({folder, whole.hidden, whole.gitignore}, true, now);
    if (folder != workspace && !source.own->base) {
      source.workspace = lend(whole, true, now);
    }
    return source;
  }
  if (is_inside && watch == Watch::coming) {
    auto order = lend(whole, true, now);
    order.used = true;
    // The feed reports the whole tree once it is watched, and a scan made before that would have to be made again.
    if (auto* slot = take_back(order, wanted.index_scope); !slot->scan) {
      slot->rests_until = now + 1s;
    }
  }
  if (wanted.caching == ScanCaching::ttl) {
    source.own = lend({folder, wanted.hidden, wanted.gitignore}, false, now);
  }
  return source;
}

ScanCache::Slot* ScanCache::take_back(const Lease& lease, IndexScope scope) {
  const auto slot = std::ranges::find(slots_, lease.slot, &Slot::id);
  if (slot == slots_.end()) {
    return nullptr;
  }
  --slot->leases;
  if (lease.used && slot->live) {
    slot->wanted = true;
    slot->index_scope = std::max(slot->index_scope, scope);
  }
  if (lease.current && lease.base == slot->scan) {
    if (slot->live || lease.current != lease.base) {
      slot->known_current = std::max(slot->known_current, lease.taken);
    }
    slot->scan = lease.current;
    while (!slot->unapplied.empty() && slot->unapplied.front().number <= lease.last_change) {
      slot->unapplied.pop_front();
    }
  }
  return &*slot;
}

void ScanCache::check_in(const ScanSource& source) {
  for (const auto* lease : {&source.workspace, &source.own}) {
    if (lease->has_value()) {
      take_back(**lease, source.need.index_scope);
    }
  }
  evict();
}

// A watched scan is made current by each use, so the oldest is one that is not in use.
void ScanCache::evict() {
  slots_.remove_if([](const Slot& slot) { return !slot.scan && !slot.wanted && slot.leases == 0; });
  const auto has_scan = [](const Slot& slot) { return slot.scan != nullptr; };
  while (static_cast<std::size_t>(std::ranges::count_if(slots_, has_scan)) > settings_->most_scans) {
    slots_.erase(std::ranges::min_element(
        slots_, {}, [](const Slot& slot) { return slot.scan ? slot.known_current : ScanTime::max(); }));
  }
}

bool ScanCache::Slot::needs_upkeep() const {
  if (!scan) {
    return wanted;
  }
  const auto tolerated = index_scope == IndexScope::nothing ? changes_worth_upkeep : 0;
  return unapplied.size() > tolerated || !index->covers(scan->listing, index_scope);
}

std::optional<ScanTime> ScanCache::next_upkeep() const {
  std::optional<ScanTime> next;
  for (const auto& slot : slots_) {
    if (!upkeep_under_way_ && slot.needs_upkeep()) {
      next = std::min(next.value_or(slot.rests_until), slot.rests_until);
    }
  }
  return next;
}

std::optional<Upkeep> ScanCache::start_upkeep(ScanTime now) {
  const auto due =
      std::ranges::find_if(slots_, [&](const Slot& slot) { return slot.rests_until <= now && slot.needs_upkeep(); });
  if (upkeep_under_way_ || due == slots_.end()) {
    return std::nullopt;
  }
  upkeep_under_way_ = true;
  auto budget = settings_->index_budget;
  for (const auto& other : slots_) {
    budget -= other.id == due->id ? 0 : std::min(budget, other.index->bytes());
  }
  return Upkeep{lend(due->key, true, now), settings_, due->index_scope, budget};
}

void ScanCache::finish_upkeep(const Upkeep& upkeep, ScanTime now) {
  upkeep_under_way_ = false;
  const auto& lease = upkeep.lease;
  auto* slot = take_back(lease, upkeep.scope);
  if (slot == nullptr) {
    return;
  }
  slot->index = lease.index;
  if (!upkeep.succeeded) {
    // Most likely the folder is gone. The next search there starts afresh.
    slots_.remove_if([&](const Slot& other) { return other.id == lease.slot; });
  } else if (lease.base && lease.index->covers(lease.current->listing, upkeep.scope)) {
    // A file that never stops changing must not keep a core busy.
    slot->rests_until = now + std::clamp<ScanTime::duration>(10 * (now - lease.taken), 250ms, 3s);
  }
  evict();
}

ScanStatus ScanCache::status() const {
  ScanStatus status{.problem = settings_->problem};
  for (const auto& slot : slots_) {
    std::size_t files = 0;
    if (slot.scan) {
      std::ranges::for_each(slot.scan->listing.pages, [&](const auto& page) { files += page->files; });
    }
    status.files = std::max(status.files, files);
    status.scans += slot.scan ? 1 : 0;
    status.index_bytes += slot.index->bytes();
    status.index_ready |= slot.index_scope != IndexScope::nothing;
  }
  status.index_ready &= std::ranges::none_of(slots_, &Slot::needs_upkeep);
  return status;
}

}  // namespace joyride::search
