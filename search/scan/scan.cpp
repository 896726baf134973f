#include "search/scan/scan.hpp"

#include <algorithm>
#include <set>
#include <unordered_set>

#include "policy/paths.hpp"
#include "search/parallel.hpp"
#include "search/scan/listing_edit.hpp"

namespace joyride::search {
namespace {

using policy::parent_path;
using workspace::Change;

/// Works out and applies one batch of changes. Paths are relative to the root, which is the empty path.
class ScanUpdate {
 public:
  explicit ScanUpdate(const Scan& old) : old_(old), next_(old) {}

  void note(const Change& change) {
    const auto path = policy::is_within(old_.key.root, change.path) ? std::string_view()
                                                                    : policy::relative_to(change.path, old_.key.root);
    const auto parent = parent_path(path);
    const bool alters_rules = old_.key.gitignore && std::ranges::count(rule_names, policy::file_name(path)) > 0;
    stale_.emplace(alters_rules ? parent : path);
    if (change.kind != Change::Kind::subtree) {
      edit_.mark_written(std::string(path));
    }
  }

  void note_changed_rules() {
    if (old_.outer_rules && !old_.outer_rules->still_hold()) {
      stale_.emplace();
    }
    for (const auto& [folder, rules] : *old_.rules) {
      if (!rules->still_hold()) {
        stale_.insert(folder.substr(0, folder.size() - 1));
      }
    }
  }

  bool is_empty() const { return stale_.empty(); }
  bool is_total() const { return stale_.contains(""); }

  Scan apply(const Walker& walker, const std::stop_token& stop) {
    if (is_total()) {
      next_.outer_rules = walker.rules_above_root();
      replace_below("", walker.walk(next_.outer_rules));
    }
    for (const auto& path : stale_) {
      pass_checkpoint(stop);
      if (const auto outer = traits_of_folder(parent_path(path));
          outer && !is_total() && !is_stale(parent_path(path))) {
        edit_.remove(PathRange::only(path));
        replace_below(path, walker.look_at(path, *outer, rules_for(path)));
      }
    }
    next_.listing = edit_.apply_to(old_.listing);
    mark_other_links();
    return std::move(next_);
  }

 private:
  /// Itself, or through a folder above it.
  bool is_stale(std::string_view path) const {
    while (!path.empty() && !stale_.contains(path)) {
      path = parent_path(path);
    }
    return stale_.contains(path);
  }

  /// Nothing if the scan does not enter that folder.
  std::optional<Traits> traits_of_folder(std::string_view folder) const {
    if (folder.empty()) {
      return Traits{};
    }
    const auto* entry = old_.listing.find(folder);
    const bool entered = entry != nullptr && entry->type == EntryType::dir && !entry->traits.unreadable;
    return entered && traits_of_folder(parent_path(folder)) ? std::optional(entry->traits) : std::nullopt;
  }

  IgnoreRules::Pointer rules_for(std::string_view path) const {
    do {
      path = path.substr(0, path.substr(0, path.size() - 1).rfind('/') + 1);
      if (const auto own = old_.rules->find(path); own != old_.rules->end()) {
        return own->second;
      }
    } while (!path.empty());
    return old_.outer_rules;
  }

  void replace_below(const std::string& folder, Walker::Found found) {
    const auto range = PathRange::below(folder);
    edit_.remove(range);
    edit_.insert(found.listing);
    for (const auto& page : found.listing.pages) {
      for (const auto& entry : page->entries) {
        if (entry.traits.linked && !folder.empty()) {
          linked_inodes_.insert(entry.inode);
        }
      }
    }
    if (found.rules.empty() && old_.rules->lower_bound(range.first) == old_.rules->lower_bound(range.end)) {
      return;
    }
    if (!new_rules_) {
      next_.rules = new_rules_ = std::make_shared<RulesByFolder>(*old_.rules);
    }
    new_rules_->erase(new_rules_->lower_bound(range.first), new_rules_->lower_bound(range.end));
    new_rules_->merge(found.rules);
  }

  /// A new hard link is reported for its new name only, though the old name can now change unreported.
  void mark_other_links() {
    if (linked_inodes_.empty()) {
      return;
    }
    const auto [lowest, highest] = std::ranges::minmax(linked_inodes_);
    const auto is_unmarked = [&, lowest = lowest, highest = highest](const Entry& entry) {
      return entry.inode >= lowest && entry.inode <= highest && !entry.traits.linked && entry.type == EntryType::file &&
             linked_inodes_.contains(entry.inode);
    };
    for (auto& page : next_.listing.pages) {
      if (std::ranges::any_of(page->entries, is_unmarked)) {
        auto marked = std::make_shared<Page>(*page);
        marked->id = new_ids();
        marked->has_links_or_unreadable = true;
        for (auto& entry : marked->entries) {
          entry.traits.linked = entry.traits.linked || is_unmarked(entry);
        }
        page = std::move(marked);
      }
    }
  }

  const Scan& old_;
  Scan next_;
  std::shared_ptr<RulesByFolder> new_rules_;
  std::set<std::string, std::less<>> stale_;
  std::unordered_set<std::uint32_t> linked_inodes_;
  ListingEdit edit_;
};

}  // namespace

ScanPointer make_scan(const ScanKey& key, const workspace::GitEnvironment& environment, Walker::Options options,
                      const std::stop_token& stop) {
  const Walker walker(key, environment, std::move(options), stop);
  auto outer_rules = walker.rules_above_root();
  auto found = walker.walk(outer_rules);
  return std::make_shared<const Scan>(Scan{key, std::move(found.listing), std::move(outer_rules),
                                           std::make_shared<const RulesByFolder>(std::move(found.rules))});
}

UpdatedScan update_scan(const ScanPointer& scan, std::span<const Change> changes,
                        const workspace::GitEnvironment& environment, const std::stop_token& stop) {
  ScanUpdate update(*scan);
  update.note_changed_rules();
  for (const auto& change : changes) {
    update.note(change);
  }
  if (update.is_empty()) {
    return {scan};
  }
  return {std::make_shared<const Scan>(update.apply(Walker(scan->key, environment, {}, stop), stop)),
          update.is_total()};
}

bool concerns(const Change& change, std::string_view root) {
  if (policy::is_within(root, change.path)) {
    return true;
  }
  return policy::is_within(change.path, root) && change.path.find("/.git/", root.size() - 1) == std::string::npos;
}

}  // namespace joyride::search
