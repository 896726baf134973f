#pragma once

#include <sys/stat.h>

#include <cstdint>
#include <limits>
#include <memory>
#include <string>
#include <string_view>

#include "workspace/neighbours.hpp"

namespace joyride::search {

/// This many bytes can be read past the end of each piece.
constexpr std::size_t scan_padding = 128;

/// A stretch of whole lines in a file.
struct FileSpan {
  std::uint64_t start = 0;
  std::uint64_t end = std::numeric_limits<std::uint64_t>::max();
  std::uint64_t first_line = 1;
};

/// Reads one file after another in pieces of whole lines. A byte order mark is dropped, UTF-16 becomes UTF-8, and a
/// NUL becomes a line break. Files are not mapped, since one that is cut short would then end the process.
class TextReader {
 public:
  /// False unless the path is a regular file that can be read. It is relative to `root`, which stays the same.
  bool open(int root, const char* path);

  /// Goes on with this span only.
  void seek(const FileSpan& span);

  /// Valid until the next call. Empty at the end, and after a failure.
  std::string_view next();

  const struct stat& status() const { return status_; }
  bool is_at_end() const { return at_end_; }
  bool has_failed() const { return failed_; }
  bool has_seen_nul() const { return seen_nul_; }
  bool is_utf16() const { return encoding_ != Encoding::bytes; }

  /// Where the latest piece ends in a file that is not UTF-16.
  std::uint64_t offset() const { return offset_ - (filled_ - taken_); }

 private:
  enum class Encoding : std::uint8_t { bytes, utf16_little, utf16_big };

  void grow_buffer(std::size_t capacity);
  void fill();
  std::size_t read_into(char* place, std::size_t most);
  std::size_t decode_utf16(std::string_view bytes, char* place);

  workspace::Neighbours neighbours_;
  workspace::Descriptor file_;
  struct stat status_ {};
  Encoding encoding_ = Encoding::bytes;
  std::uint64_t offset_ = 0;
  std::uint64_t end_ = 0;
  bool at_end_ = false;
  bool failed_ = false;
  bool seen_nul_ = false;
  std::unique_ptr<char[]> storage_;
  char* buffer_ = nullptr;
  std::size_t capacity_ = 0;
  std::size_t filled_ = 0;
  std::size_t taken_ = 0;
};

std::size_t count_line_breaks(std::string_view text);

}  // namespace joyride::search
