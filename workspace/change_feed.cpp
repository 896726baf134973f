#include "workspace/change_feed.hpp"

#include <sys/inotify.h>

#include <algorithm>
#include <atomic>
#include <system_error>
#include <utility>

#include "policy/path_ranges.hpp"

namespace joyride::workspace {
namespace {

using policy::below;
using policy::has_at_or_above;

constexpr std::size_t most_early_events = 65'536;

/// Unique in the process, so a feed never takes a walk of the feed that it replaced for its own.
std::uint64_t next_walk_id() {
  static std::atomic<std::uint64_t> last;
  return ++last;
}

}  // namespace

void ChangeFeed::watch(const std::string& root) {
  const bool covered = has_at_or_above(roots_, root);
  roots_.insert(root);
  if (!covered) {
    unsettle(root);
  }
}

void ChangeFeed::unwatch(const std::string& root) {
  roots_.extract(root);
  drop_uncovered(root);
}

void ChangeFeed::drop_uncovered(const std::string& root) {
  if (has_at_or_above(roots_, root)) {
    return;
  }
  const auto covered = [&](const std::string& path) { return has_at_or_above(roots_, path); };
  for (const int watch : watches_.remove(root, covered)) {
    inotify_->remove(watch);
  }
  if (below(roots_, root).empty()) {
    links_.forget_subtree(root);
    policy::erase_subtree(blind_spots_, root);
    policy::erase_subtree(signposts_, root);
  }
}

void ChangeFeed::check_root(const std::string& root) {
  const auto* folder = watches_.find(root);
  if (folder_identity(root) != (folder != nullptr ? folder->identity : 0) && !has_at_or_above(blind_spots_, root) &&
      !has_at_or_above(walking_, root)) {
    unsettle(root);
  }
}

void ChangeFeed::unsettle(const std::string& folder) {
  if (has_at_or_above(roots_, folder)) {
    unwalked_.insert(folder);
  } else {
    const auto inner_roots = below(roots_, folder);
    unwalked_.insert(inner_roots.begin(), inner_roots.end());
  }
}

std::vector<Change> ChangeFeed::drain() {
  if (inotify_) {
    inotify_->read(events_);
    for (const auto& place : mounts_->take_changes()) {
      unsettle(place);
    }
  }
  for (const auto& event : std::exchange(events_, {})) {
    handle(event);
  }
  // Only now, so that the events for all that the sweep saw have been noted.
  if (sweep_ && sweep_->result) {
    links_.compare(*sweep_->result, watches_, changes_);
    last_sweep_ = sweep_->result->started;
    sweep_.reset();
  }
  return std::exchange(changes_, {});
}

void ChangeFeed::handle(const InotifyEvent& event) {
  const auto* folder = watches_.path_of(event.watch);
  if ((event.mask & IN_Q_OVERFLOW) != 0 || early_events_.size() > most_early_events) {
    early_events_.clear();
    unsettle("/");
  } else if (folder == nullptr) {
    if (!walking_.empty()) {
      early_events_.push_back(event);
    }
  } else if (auto path = policy::join_path(*folder, event.name); !event.name.empty() && (event.mask & IN_ISDIR) == 0) {
    handle_file(std::move(path), event.mask);
  } else {
    const auto* known = watches_.find(path);
    const bool only_touched =
        (event.mask & (IN_ATTRIB | IN_MODIFY)) != 0 && known != nullptr && known->identity == folder_identity(path);
    if (!only_touched) {
      unsettle(path);
    }
  }
}

void ChangeFeed::handle_file(std::string path, std::uint32_t mask) {
  const auto kind = (mask & (IN_CREATE | IN_DELETE | IN_MOVE)) != 0 ? Change::Kind::name : Change::Kind::file;
  if (kind == Change::Kind::name) {
    const bool has_come = (mask & (IN_CREATE | IN_MOVED_TO)) != 0;
    if (has_come && is_signpost(policy::file_name(path))) {
      signposts_.insert(path);
    } else {
      signposts_.erase(path);
    }
    const auto inode = has_come ? linked_inode(path) : std::nullopt;
    if (inode) {
      has_unmatched_link_ |= links_.add(path, *inode);
    } else {
      links_.forget_subtree(path);
    }
  }
  links_.note_event(path);
  if (kind == Change::Kind::name || changes_.empty() || changes_.back().path != path) {
    changes_.push_back({std::move(path), kind});
  }
}

Coverage ChangeFeed::coverage(const std::string& root, const std::function<bool(const std::string&)>& matters) const {
  Coverage coverage;
  coverage.settling = has_unmatched_link_ || (sweep_ && sweep_->awaited) || has_at_or_above(unwalked_, root) ||
                      has_at_or_above(walking_, root) ||
                      (!unwalked_.empty() && std::ranges::any_of(below(unwalked_, root), matters)) ||
                      (!walking_.empty() && std::ranges::any_of(below(walking_, root) | std::views::keys, matters));
  if (!blind_spots_.empty()) {
    const auto inside = below(blind_spots_, root);
    const auto mattering = std::ranges::find_if(inside, [&](const auto& spot) { return matters(spot.first); });
    const auto spot = mattering != inside.end() ? mattering : policy::find_at_or_above(blind_spots_, root);
    if (spot != blind_spots_.end()) {
      coverage.obstacle = spot->second + " at " + spot->first;
    }
  }
  if (coverage.complete() && watches_.find(root) == nullptr) {
    coverage.obstacle = "there is no readable folder at " + root;
  }
  return coverage;
}

std::vector<std::string> ChangeFeed::take_walkable_folders() {
  std::set<std::string> folders;
  std::erase_if(unwalked_, [&](const std::string& folder) {
    if (has_at_or_above(folders, folder) || (!has_at_or_above(roots_, folder) && below(roots_, folder).empty())) {
      return true;
    }
    // Two walks of one folder could report in the wrong order.
    return !has_at_or_above(walking_, folder) && below(walking_, folder).empty() && folders.insert(folder).second;
  });
  return {folders.begin(), folders.end()};
}

std::vector<std::string> ChangeFeed::outermost_roots() const {
  std::set<std::string> outermost;
  for (const auto& root : roots_) {
    if (!has_at_or_above(outermost, root)) {
      outermost.insert(root);
    }
  }
  return {outermost.begin(), outermost.end()};
}

std::vector<WalkOrder> ChangeFeed::take_walks() {
  std::vector<WalkOrder> orders;
  if (auto folders = take_walkable_folders(); !folders.empty()) {
    try {
      if (!inotify_) {
        mounts_.emplace();
        inotify_ = std::make_shared<Inotify>();
      }
      const auto& order = orders.emplace_back(WalkOrder{next_walk_id(), std::move(folders), inotify_});
      for (const auto& root : order.roots) {
        walking_[root] = order.id;
      }
    } catch (const std::system_error& refusal) {
      for (const auto& root : folders) {
        blind_spots_[root] = refusal.what();
      }
    }
  }
  if (!sweep_ && (sweep_wanted_ || has_unmatched_link_)) {
    sweep_ = Sweep{next_walk_id(), std::exchange(has_unmatched_link_, false)};
    sweep_wanted_ = false;
    orders.push_back({sweep_->id, outermost_roots(), nullptr, last_sweep_});
  }
  return orders;
}

void ChangeFeed::finish(WalkResult result) {
  if (sweep_ && sweep_->id == result.id) {
    sweep_->result = std::move(result);
    return;
  }
  std::vector<std::string> roots;
  std::erase_if(walking_,
                [&](const auto& each) { return each.second == result.id && (roots.push_back(each.first), true); });
  if (roots.empty()) {
    return;
  }
  install(roots, result);
  replace_signposts(roots, result.signposts);
  for (auto& root : roots) {
    drop_uncovered(root);
    changes_.push_back({std::move(root), Change::Kind::subtree});
  }
  if (walking_.empty()) {
    inotify_->set_count(watches_.size());
  }
  std::ranges::move(std::exchange(early_events_, {}), std::back_inserter(events_));
}

void ChangeFeed::install(const std::vector<std::string>& roots, WalkResult& result) {
  // Links that were there from the start have all their names in this walk.
  const bool is_first_walk = roots.size() == 1 && !has_at_or_above(roots_, std::string(policy::parent_path(roots[0])));
  std::vector<int> old_watches;
  for (const auto& root : roots) {
    std::ranges::copy(watches_.remove(root, [](const auto&) { return false; }), std::back_inserter(old_watches));
    policy::erase_subtree(blind_spots_, root);
    links_.forget_subtree(root);
  }
  blind_spots_.merge(result.blind_spots);
  for (const auto& [path, folder] : result.folders) {
    if (const auto other = watches_.add(path, folder);
        other && folder_identity(*other) == folder_identity(path) && folder_identity(path) != 0) {
      blind_spots_[*other] = "one folder is mounted in two places";
    } else if (other) {
      unsettle(*other);
    }
  }
  for (const int watch : old_watches) {
    if (watches_.path_of(watch) == nullptr) {
      inotify_->remove(watch);
    }
  }
  for (const auto& [path, inode] : result.linked_files) {
    has_unmatched_link_ |= links_.add(path, inode) && !is_first_walk;
  }
}

void ChangeFeed::replace_signposts(const std::vector<std::string>& roots, const std::vector<std::string>& found) {
  std::set<std::string> touched(found.begin(), found.end());
  for (const auto& root : roots) {
    std::ranges::copy(below(signposts_, root), std::inserter(touched, touched.end()));
    policy::erase_subtree(signposts_, root);
  }
  signposts_.insert(found.begin(), found.end());
  for (const auto& path : touched) {
    changes_.push_back({path, Change::Kind::name});
  }
}

void ChangeFeed::sweep() {
  sweep_wanted_ = !roots_.empty();
}

void ChangeFeed::retry_blind_spots() {
  if (inotify_ && !blind_spots_.empty()) {
    inotify_->read_limit();
  }
  for (const auto& [folder, obstacle] : blind_spots_) {
    unsettle(folder);
  }
}

}  // namespace joyride::workspace
