#include "policy/git_index.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "policy/paths.hpp"

namespace joyride::policy {
namespace {

/// Throws std::out_of_range at the end of its bytes.
struct IndexReader {
  std::string_view rest;

  std::string_view take(std::size_t size) { return std::exchange(rest, rest.substr(size)).substr(0, size); }

  static std::uint32_t big_endian(std::string_view bytes) {
    std::uint32_t number = 0;
    for (const unsigned char byte : bytes) {
      number = number << 8 | byte;
    }
    return number;
  }

  std::uint32_t number(std::size_t size) { return big_endian(take(size)); }

  /// Git's variable-length number, in which each continued byte also adds one.
  std::size_t offset() {
    auto byte = number(1);
    std::size_t value = byte & 127;
    while ((byte & 128) != 0) {
      byte = number(1);
      value = (value + 1) << 7 | (byte & 127);
    }
    return value;
  }
};

}  // namespace

std::optional<GitIndex> GitIndex::parse(std::string_view bytes) {
  // The file does not say whether its hashes are SHA-1 or SHA-256, but only one size makes it add up.
  for (const std::size_t hash_size : {20, 32}) {
    try {
      if (GitIndex index; index.read_entries(bytes, hash_size)) {
        return index;
      }
    } catch (const std::out_of_range&) {
      continue;
    }
  }
  return std::nullopt;
}

bool GitIndex::read_entries(std::string_view bytes, std::size_t hash_size) {
  constexpr std::uint32_t extended_flag = 0x4000;
  constexpr std::uint32_t longest_counted_name = 0xfff;
  constexpr std::uint32_t submodule_mode = 0160000;
  IndexReader reader{bytes};
  const auto signature = reader.take(4);
  const auto version = reader.number(4);
  if (signature != "DIRC" || version < 2 || version > 4) {
    return false;
  }
  records_.reserve(bytes.size() * 3 / 4);
  std::string path;
  for (auto left = reader.number(4); left > 0; --left) {
    const auto before = reader.rest.size();
    const auto status = reader.take(40);
    const auto hash_and_flags = reader.take(hash_size + 2);
    const auto flags = IndexReader::big_endian(hash_and_flags.substr(hash_size));
    const auto more_flags = reader.take((flags & extended_flag) != 0 ? 2 : 0);
    path.erase(version == 4 ? path.size() - reader.offset() : 0);
    path += reader.take(reader.rest.find('\0'));
    reader.take(version == 4 ? 1 : 8 - (before - reader.rest.size()) % 8);
    if ((flags & longest_counted_name) != std::min<std::size_t>(path.size(), longest_counted_name)) {
      return false;
    }
    // The size stays, because git calls a file modified when only that differs, as after a change of line ends.
    const auto mode = status.substr(24, 4);
    starts_.push_back(static_cast<std::uint32_t>(records_.size()));
    records_.append(path.c_str(), path.size() + 1).append(mode).append(status.substr(36));
    records_.append(hash_and_flags).append(more_flags);
    if (IndexReader::big_endian(mode) == submodule_mode) {
      submodules_.push_back(path);
      whole_folders_.push_back(path);
    } else if (path.ends_with('/')) {
      whole_folders_.push_back(path.substr(0, path.size() - 1));
    }
  }
  while (reader.rest.size() > hash_size) {
    if (reader.take(4) == "link") {
      return false;
    }
    reader.take(reader.number(4));
  }
  return reader.rest.size() == hash_size;
}

bool GitIndex::covers(std::string_view path) const {
  const auto first_from = [&](std::string_view least) {
    const auto path_at = [&](std::uint32_t start) { return std::string_view(&records_[start]); };
    const auto found = std::ranges::lower_bound(starts_, least, {}, path_at);
    return found == starts_.end() ? std::string_view{} : path_at(*found);
  };
  // A repository that takes the place of a tracked file shows as a submodule.
  for (auto end = path.find('/'); end != std::string_view::npos; end = path.find('/', end + 1)) {
    if (first_from(path.substr(0, end)) == path.substr(0, end)) {
      return true;
    }
  }
  const auto as_folder = std::string(path) + '/';
  return first_from(path) == path || first_from(as_folder).starts_with(as_folder) ||
         std::ranges::any_of(whole_folders_, [&](const auto& folder) { return is_within(path, folder); });
}

}  // namespace joyride::policy
