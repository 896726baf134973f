#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "joyride/decision.hpp"
#include "joyride/task.hpp"

namespace joyride {

/// Whether a search may use the shared scan of its folder.
enum class ScanCaching : std::uint8_t {
  off,   ///< always walks, and stores nothing
  live,  ///< uses the shared scan where it is watched, and walks elsewhere: never stale
  ttl,   ///< the same, but elsewhere it accepts a scan that is younger than the time to live
};

struct ScanOptions {
  std::string path{};            ///< the folder to search, or for grep a file; the workspace if empty
  std::optional<bool> hidden{};  ///< by default grep searches hidden files, and glob and find leave them out
  bool gitignore = true;
  bool include_node_modules = false;
  std::optional<std::size_t> limit{};
  ScanCaching cache = ScanCaching::off;
  /// Gives the workspace, and cancelling it stops the search. A grep's result is cached for it.
  std::optional<TaskId> task{};
  std::string workspace{};  ///< for a search without a task; the current directory if empty
  std::stop_token stop{};
};

enum class Freshness : std::uint8_t { scanned, live, ttl };

struct ScanFacts {
  bool truncated = false;  ///< the limit left something out
  Freshness freshness = Freshness::scanned;
  std::chrono::milliseconds cache_age{};  ///< zero unless the freshness is `ttl`
  std::size_t skipped = 0;                ///< folders and files that could not be read
};

enum class EntryType : std::uint8_t { file, dir, symlink };

struct GlobRequest {
  std::string pattern;
  ScanOptions scan{};
  std::optional<EntryType> type{};
  bool newest_first = false;
  bool with_mtime = true;  ///< a search that walks is faster without
};

struct GlobEntry {
  std::string path;
  EntryType type;
  std::chrono::sys_time<std::chrono::microseconds> mtime;
};

struct GlobResult {
  std::vector<GlobEntry> entries;
  ScanFacts facts;
};

struct FindRequest {
  std::string query;
  ScanOptions scan{};
  std::optional<EntryType> type{};
};

struct FindEntry {
  std::string path;
  EntryType type;
  int score;
};

struct FindResult {
  std::vector<FindEntry> entries;  ///< best first
  ScanFacts facts;
};

enum class LetterCase : std::uint8_t {
  exact,
  ignore,
  smart,  ///< ignores case unless the pattern has a capital letter
};

enum class GrepOutput : std::uint8_t { lines, counts, files };

struct GrepRequest {
  std::string pattern;
  ScanOptions scan{};                         ///< its limit counts lines, or files if the output is not lines
  std::vector<std::string> other_patterns{};  ///< a line matches if any pattern does
  bool fixed = false;
  LetterCase letter_case = LetterCase::exact;
  bool whole_words = false;
  std::vector<std::string> include_globs{};
  std::vector<std::string> exclude_globs{};
  std::vector<std::string> types{};  ///< such as "cpp" or "py"
  std::size_t lines_before = 0;
  std::size_t lines_after = 0;
  std::optional<std::size_t> limit_per_file{};
  GrepOutput output = GrepOutput::lines;
  bool cut_long_lines = true;  ///< to 4 KiB around the match
  std::string glob_base{};     ///< the searched folder as the globs name it, if they start above it
};

struct GrepLine {
  std::uint64_t number;
  std::string text;  ///< without its line end
  bool is_context = false;
  bool cut = false;

  bool operator==(const GrepLine&) const = default;
};

struct GrepFile {
  std::string path;
  std::size_t count = 0;  ///< matching lines; 1 if the output is `files`
  std::vector<GrepLine> lines{};

  bool operator==(const GrepFile&) const = default;
};

struct GrepResult {
  std::vector<GrepFile> files;              ///< sorted by path
  std::vector<std::string> binary_matches;  ///< files that match but hold a NUL byte
  std::size_t files_read = 0;
  ScanFacts facts;
  std::optional<Decision> decision{};  ///< if the request names a task
};

struct ScanStatus {
  std::size_t files = 0;  ///< in the largest shared scan
  std::size_t scans = 0;
  bool watched = false;
  bool index_ready = false;  ///< a grep has asked for the index, and no background work is left
  std::size_t index_bytes = 0;
  std::string problem{};  ///< a setting that was not understood, and so turned shared scans off
};

}  // namespace joyride
