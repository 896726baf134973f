#include "search/file_searcher.hpp"

#include <algorithm>
#include <cstring>

#include "policy/utf8.hpp"
#include "search/parallel.hpp"
#include "workspace/file_stamp.hpp"

namespace joyride::search {
namespace {

constexpr std::size_t longest_whole_line = 4096;

std::size_t start_of_line_at(std::string_view text, std::size_t place) {
  const auto* line_break = static_cast<const char*>(::memrchr(text.data(), '\n', place));
  return line_break == nullptr ? 0 : line_break + 1 - text.data();
}

struct Line {
  std::string_view text;
  std::size_t next;
};

Line line_from(std::string_view piece, std::size_t start) {
  const auto end = std::min(piece.find('\n', start), piece.size());
  const auto text = piece.substr(start, end - start);
  return {text.substr(0, text.size() - (text.ends_with('\r') ? 1 : 0)), std::min(end + 1, piece.size())};
}

std::string_view cut_around(std::string_view line, std::size_t place) {
  constexpr std::size_t lead_in = longest_whole_line / 4;
  auto start = std::min(place - std::min(place, lead_in), line.size() - longest_whole_line);
  auto end = start + longest_whole_line;
  for (int step = 0; step < 3; ++step) {
    start += start > 0 && policy::is_continuation_byte(line[start]) ? 1 : 0;
    end -= end < line.size() && policy::is_continuation_byte(line[end]) ? 1 : 0;
  }
  return line.substr(start, end - start);
}

std::size_t most_matches_in_a_file(const GrepRequest& request) {
  const auto most = request.limit_per_file.value_or(SIZE_MAX);
  if (request.output == GrepOutput::files) {
    return std::min<std::size_t>(most, 1);
  }
  // One more than the limit shows that there were more.
  const auto limit = request.output == GrepOutput::lines ? request.scan.limit.value_or(SIZE_MAX) : SIZE_MAX;
  return limit < most ? limit + 1 : most;
}

}  // namespace

FileSearcher::FileSearcher(const GrepRequest& request, const Pattern& pattern, std::stop_token stop)
    : request_(request),
      pattern_(pattern),
      stop_(std::move(stop)),
      most_matches_(most_matches_in_a_file(request)),
      wants_context_(request.output == GrepOutput::lines && (request.lines_before > 0 || request.lines_after > 0)),
      matcher_(pattern.new_matcher()) {}

void FileSearcher::search(int root, const Candidate& file, GrepResult& result) {
  const auto& known = file.known;
  reader_.open(root, file.path);
  found_ = {};
  lines_owed_ = 0;
  lines_before_.clear();
  // The file may have changed since the feed was drained, and the index's offsets with it.
  const bool is_as_indexed = known.stamp != 0 && known.stamp == workspace::stamp_of(reader_.status());
  if (is_as_indexed && !known.spans.empty() && !wants_context_) {
    for (const auto& span : known.spans) {
      search_span(span, false);
    }
  } else {
    search_span({}, !is_as_indexed);
  }
  ++result.files_read;
  if (reader_.has_failed()) {
    ++result.facts.skipped;
  } else if (found_.count > 0 && (reader_.has_seen_nul() || (is_as_indexed && known.binary))) {
    result.binary_matches.emplace_back(file.shown_path);
  } else if (found_.count > 0) {
    found_.path = file.shown_path;
    result.files.push_back(std::move(found_));
  }
}

void FileSearcher::search_span(const FileSpan& span, bool may_hide_nul) {
  reader_.seek(span);
  line_number_ = span.first_line;
  const auto is_settled = [&] {
    return has_enough() && (reader_.has_seen_nul() || (!may_hide_nul && lines_owed_ == 0));
  };
  while (!is_settled() && !(piece_ = reader_.next()).empty()) {
    pass_checkpoint(stop_);
    passed_ = 0;
    if (!has_enough()) {
      search_piece();
    }
    if (request_.output == GrepOutput::lines && (!reader_.is_at_end() || lines_owed_ > 0)) {
      pass_lines_until(piece_.size());
    }
  }
}

void FileSearcher::search_piece() {
  auto next = pattern_.scan(piece_, progress_, [this](std::size_t place) { return examine_line_at(place); });
  while (next < piece_.size()) {
    next = examine_line_at(next);
  }
}

std::size_t FileSearcher::examine_line_at(std::size_t place) {
  const auto start = start_of_line_at(piece_, place);
  const auto [text, next] = line_from(piece_, start);
  if (start < piece_.size() && matcher_.matches(text)) {
    ++found_.count;
    if (request_.output == GrepOutput::lines) {
      add_match(start, text);
      passed_ = next;
    }
  }
  return has_enough() ? std::string_view::npos : next;
}

void FileSearcher::add_match(std::size_t start, std::string_view line) {
  pass_lines_until(start);
  std::ranges::move(lines_before_, std::back_inserter(found_.lines));
  lines_before_.clear();
  found_.lines.push_back(make_line(line, false));
  lines_owed_ = request_.lines_after;
}

void FileSearcher::pass_lines_until(std::size_t end) {
  const auto take_line = [&] {
    const auto [text, next] = line_from(piece_, passed_);
    passed_ = next;
    return make_line(text, true);
  };
  for (; lines_owed_ > 0 && passed_ < end; --lines_owed_) {
    found_.lines.push_back(take_line());
  }
  auto kept_from = end;
  for (std::size_t kept = 0; kept < request_.lines_before && kept_from > passed_; ++kept) {
    kept_from = start_of_line_at(piece_, kept_from - 1);
  }
  line_number_ += count_line_breaks(piece_.substr(passed_, kept_from - passed_));
  for (passed_ = kept_from; passed_ < end;) {
    lines_before_.push_back(take_line());
    if (lines_before_.size() > request_.lines_before) {
      lines_before_.pop_front();
    }
  }
}

GrepLine FileSearcher::make_line(std::string_view text, bool is_context) {
  const bool cut = request_.cut_long_lines && text.size() > longest_whole_line;
  const auto kept = cut ? cut_around(text, is_context ? 0 : matcher_.match_start(text)) : text;
  return {line_number_++, std::string(kept), is_context, cut};
}

}  // namespace joyride::search
