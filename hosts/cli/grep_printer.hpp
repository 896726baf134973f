#pragma once

#include "hosts/cli/search_io.hpp"

namespace joyride::hosts {

/// Prints results as ripgrep does into a pipe.
class GrepPrinter {
 public:
  struct Style {
    bool paths;
    bool line_numbers;
  };

  GrepPrinter(const GrepRequest& request, Style style, SearchOutput& output)
      : request_(request), style_(style), output_(output) {}

  void print(const GrepResult& result, const std::string& searched_path, bool is_file);

 private:
  void print_lines(const GrepFile& file, const std::string& path);

  const GrepRequest& request_;
  Style style_;
  SearchOutput& output_;
  bool has_printed_ = false;
};

}  // namespace joyride::hosts
