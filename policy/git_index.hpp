#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace joyride::policy {

/// The entries of git's index, without the `stat` data that git refreshes as it reads.
class GitIndex {
 public:
  /// Nothing for a damaged index, or a split one, whose entries are in another file.
  static std::optional<GitIndex> parse(std::string_view bytes);

  /// Whether git tracks this path, or something below or above it.
  bool covers(std::string_view path) const;

  const std::vector<std::string>& submodules() const { return submodules_; }

  /// Makes a submodule's entries count in comparisons.
  void add_submodule_entries(const GitIndex& inner) { records_ += inner.records_; }

  bool operator==(const GitIndex& other) const { return records_ == other.records_; }

 private:
  bool read_entries(std::string_view bytes, std::size_t hash_size);

  /// For each entry: its path, a NUL, then its mode, size, hash and flags.
  std::string records_;
  std::vector<std::uint32_t> starts_;
  std::vector<std::string> submodules_;
  /// Submodules, and the folders that a sparse index lists in place of their files.
  std::vector<std::string> whole_folders_;
};

}  // namespace joyride::policy
