#pragma once

#include <optional>
#include <string>

namespace joyride::hosts {

/// Reads lines of bounded length from a descriptor.
class LineReader {
 public:
  struct Line {
    std::string text;
    /// If set, the line has been skipped and there is no text.
    bool too_long = false;
  };

  /// Reading ends early when `interrupt` becomes readable.
  explicit LineReader(int fd, int interrupt = -1) : fd_(fd), interrupt_(interrupt) {}

  /// Nothing at the end.
  std::optional<Line> next();

 private:
  bool read_more();

  int fd_;
  int interrupt_;
  std::string buffer_;
  std::size_t start_ = 0;
};

}  // namespace joyride::hosts
