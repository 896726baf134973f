#pragma once

#include <deque>
#include <stop_token>

#include "search/index/segment.hpp"
#include "search/pattern/pattern.hpp"
#include "search/text_reader.hpp"

namespace joyride::search {

/// A file that may match.
struct Candidate {
  const char* path;  ///< from the scan's root
  std::string_view shown_path;
  IndexAnswer known;
};

/// Searches one file after another. For one thread.
class FileSearcher {
 public:
  FileSearcher(const GrepRequest& request, const Pattern& pattern, std::stop_token stop);

  /// Adds what the file holds to `result`.
  void search(int root, const Candidate& file, GrepResult& result);

 private:
  void search_span(const FileSpan& span, bool may_hide_nul);
  void search_piece();
  std::size_t examine_line_at(std::size_t place);
  void add_match(std::size_t start, std::string_view line);
  void pass_lines_until(std::size_t end);
  GrepLine make_line(std::string_view text, bool is_context);
  bool has_enough() const { return found_.count >= most_matches_ || (found_.count > 0 && reader_.has_seen_nul()); }

  const GrepRequest& request_;
  const Pattern& pattern_;
  std::stop_token stop_;
  std::size_t most_matches_;
  bool wants_context_;
  TextReader reader_;
  LineMatcher matcher_;
  Pattern::Progress progress_;

  GrepFile found_;
  std::string_view piece_;
  std::size_t passed_ = 0;         ///< the start of a line in the piece
  std::uint64_t line_number_ = 1;  ///< of that line
  std::size_t lines_owed_ = 0;     ///< as context after the latest match
  std::deque<GrepLine> lines_before_;
};

}  // namespace joyride::search
