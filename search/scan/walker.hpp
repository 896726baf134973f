#pragma once

#include <sys/stat.h>

#include <functional>
#include <map>
#include <optional>
#include <stop_token>
#include <string>

#include "search/scan/ignore_rules.hpp"
#include "search/scan/listing.hpp"
#include "workspace/descriptor.hpp"
#include "workspace/file_stamp.hpp"

namespace joyride::search {

/// Scans with different keys share nothing.
struct ScanKey {
  std::string root;  ///< canonical
  bool hidden;
  bool gitignore;

  bool operator==(const ScanKey&) const = default;
};

/// By their paths from the root with a slash at the end, the folders that have ignore rules of their own.
using RulesByFolder = std::map<std::string, IgnoreRules::Pointer, std::less<>>;

/// Opens the folder that a search's paths are relative to, or throws an Error that names it.
workspace::Descriptor open_root(const std::string& root);

std::int64_t mtime_us_of(const struct stat& status);

/// What a walk for one search may leave out. An empty test passes everything.
struct Sieve {
  std::function<bool(std::string_view path)> enters_folder{};
  std::function<bool(std::string_view name)> lists_file{};
};

/// Lists files, folders and links below a root. It follows no link and never enters `.git`.
class Walker {
 public:
  struct Options {
    bool to_keep = true;  ///< records `stat` data, and the facts that the ignore rules rest on
    bool enters_node_modules = true;
    Sieve sieve{};
  };

  struct Found {
    Listing listing;
    RulesByFolder rules;
  };

  Walker(const ScanKey& key, const workspace::GitEnvironment& environment, Options options, std::stop_token stop);

  /// Null if the key turns ignore rules off.
  IgnoreRules::Pointer rules_above_root() const;

  /// All below the root, with the rules from above it.
  Found walk(const IgnoreRules::Pointer& rules) const;

  /// One path and all below it, given the traits and the rules of its folder.
  Found look_at(const std::string& path, Traits outer, const IgnoreRules::Pointer& rules) const;

 private:
  struct Folder;
  class Queue;

  std::optional<Traits> admit(std::string_view absolute_path, bool is_folder, Traits outer,
                              const IgnoreRules* rules) const;
  bool enters(const std::string& folder, Traits traits) const;
  bool add_status(Entry& entry, int folder, const char* name) const;
  void list(Folder& folder) const;
  void list_all_below(Folder& top) const;

  const ScanKey& key_;
  Options options_;
  IgnoreRules::Reading reading_;
  std::stop_token stop_;
  workspace::Descriptor root_;
  workspace::FileTime started_ = workspace::file_time_now();
};

}  // namespace joyride::search
