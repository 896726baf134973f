#include "hosts/cli/search_io.hpp"

#include <iostream>

#include "joyride/error.hpp"

namespace joyride::hosts {

void add_scan_flags(CLI::App& command, ScanOptions& options) {
  options.hidden = false;
  options.include_node_modules = true;
  command.add_flag_callback(
      "--hidden", [&options] { options.hidden = true; }, "Include hidden files and folders");
  command.add_flag_callback(
      "--no-ignore", [&options] { options.gitignore = false; }, "Include what ignore files leave out");
  command.add_option("--limit", options.limit, "Print at most this many results")->check(CLI::NonNegativeNumber);
}

std::string prefix_for(const std::string& searched_path) {
  return searched_path.empty() || searched_path.ends_with('/') ? searched_path : searched_path + '/';
}

SearchOutput& SearchOutput::operator<<(std::string_view text) {
  constexpr std::size_t batch = 1 << 16;
  if (unwritten_.append(text).size() >= batch) {
    flush();
  }
  return *this;
}

void SearchOutput::flush() {
  if (!(std::cout << unwritten_ << std::flush)) {
    throw Error("cannot write the output");
  }
  unwritten_.clear();
}

void SearchOutput::note_error(std::string_view message) {
  failed_ = true;
  std::cerr << "joyride: " << message << '\n';
}

void SearchOutput::note_facts(const ScanFacts& facts) {
  if (facts.skipped > 0) {
    note_error("files or folders that could not be read: " + std::to_string(facts.skipped));
  }
}

void SearchOutput::finish() {
  flush();
  // Ending the engine's threads in order would add a tenth to a short search, and it has nothing to save.
  std::_Exit(failed_ ? 2 : matched_ ? 0 : 1);
}

}  // namespace joyride::hosts
