#include "hosts/cli/grep_printer.hpp"

#include <iostream>

namespace joyride::hosts {

void GrepPrinter::print(const GrepResult& result, const std::string& searched_path, bool is_file) {
  const auto prefix = prefix_for(searched_path);
  for (const auto& file : result.files) {
    output_.note_match();
    const auto path = is_file ? searched_path : prefix + file.path;
    if (request_.output == GrepOutput::files) {
      output_ << path << "\n";
    } else if (request_.output == GrepOutput::counts) {
      output_ << (style_.paths ? path + ":" : "") << std::to_string(file.count) << "\n";
    } else {
      print_lines(file, path);
    }
  }
  for (const auto& path : result.binary_matches) {
    if (is_file) {
      output_.note_match();
      output_ << searched_path << (request_.output == GrepOutput::files ? "\n" : ": binary file matches\n");
    } else {
      // Ripgrep passes over these in silence, so the note leaves the output and the status as they are.
      std::cerr << "joyride: " << prefix << path << ": binary file matches\n";
    }
  }
  output_.note_facts(result.facts);
}

void GrepPrinter::print_lines(const GrepFile& file, const std::string& path) {
  const bool has_context = request_.lines_before > 0 || request_.lines_after > 0;
  std::uint64_t next_number = 0;
  for (const auto& line : file.lines) {
    const std::string_view separator = line.is_context ? "-" : ":";
    if (has_context && has_printed_ && line.number != next_number) {
      output_ << "--\n";
    }
    if (style_.paths) {
      output_ << path << separator;
    }
    if (style_.line_numbers) {
      output_ << std::to_string(line.number) << separator;
    }
    output_ << line.text << "\n";
    next_number = line.number + 1;
    has_printed_ = true;
  }
}

}  // namespace joyride::hosts
