#pragma once

#include <CLI/CLI.hpp>
#include <string>

#include "joyride/search.hpp"

// What glob, find and grep have in common on the command line.
namespace joyride::hosts {

/// Like ripgrep, they leave hidden files out, and enter node_modules unless it is ignored.
void add_scan_flags(CLI::App& command, ScanOptions& options);

/// What goes before the paths of a result, so that they are valid from the current directory.
std::string prefix_for(const std::string& searched_path);

/// Collects a search's output, and gives it ripgrep's exit status.
class SearchOutput {
 public:
  SearchOutput& operator<<(std::string_view text);
  void note_match() { matched_ = true; }
  void note_error(std::string_view message);
  void note_facts(const ScanFacts& facts);

  /// Ends the process: with 1 if nothing matched, and with 2 after an error.
  [[noreturn]] void finish();

 private:
  void flush();

  std::string unwritten_;
  bool matched_ = false;
  bool failed_ = false;
};

}  // namespace joyride::hosts
