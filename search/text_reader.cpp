#include "search/text_reader.hpp"

#include <fcntl.h>
#include <unistr.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <vector>

namespace joyride::search {
namespace {

constexpr std::size_t piece_bytes = 128 << 10;  // stays in the processor's cache from the read to the match
constexpr std::size_t longest_line = 1 << 30;

}  // namespace

bool TextReader::open(int root, const char* path) {
  const auto [folder, name] = neighbours_.reach(root, path);
  file_ = workspace::Descriptor(::openat(folder, name, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY | O_NOFOLLOW));
  if (!file_) {
    workspace::throw_if_exhausted(path);
  }
  encoding_ = Encoding::bytes;
  seen_nul_ = false;
  failed_ = !file_ || ::fstat(file_.get(), &status_) != 0 || !S_ISREG(status_.st_mode);
  seek({});
  return !failed_;
}

void TextReader::seek(const FileSpan& span) {
  offset_ = span.start;
  // Generated files, as in /proc, have a size of zero.
  end_ = status_.st_size > 0 ? std::min<std::uint64_t>(span.end, status_.st_size) : span.end;
  at_end_ = failed_;
  filled_ = taken_ = 0;
}

std::string_view TextReader::next() {
  if (taken_ > 0) {
    std::memmove(buffer_, buffer_ + taken_, filled_ -= taken_);
    taken_ = 0;
  }
  while (!at_end_ && taken_ == 0) {
    const auto searched = filled_;
    fill();
    if (const auto* last = static_cast<const char*>(::memrchr(&buffer_[searched], '\n', filled_ - searched))) {
      taken_ = last + 1 - buffer_;
    }
  }
  taken_ = at_end_ ? filled_ : taken_;
  return failed_ ? std::string_view() : std::string_view(buffer_, taken_);
}

std::size_t TextReader::read_into(char* place, std::size_t most) {
  const auto wanted = std::min<std::uint64_t>(most, end_ - std::min(offset_, end_));
  const auto got = TEMP_FAILURE_RETRY(::pread(file_.get(), place, wanted, static_cast<off_t>(offset_)));
  failed_ = got < 0 || filled_ > longest_line;
  offset_ += std::max<ssize_t>(got, 0);
  at_end_ = failed_ || got == 0 || offset_ >= end_;
  return std::max<ssize_t>(got, 0);
}

void TextReader::grow_buffer(std::size_t capacity) {
  // AMD's processors copy six times slower to a place that lies 1 to 31 bytes further into its page than the source
  // does. A large allocation begins at byte 16, and a file at byte 0.
  constexpr std::size_t page = 4096;
  constexpr std::size_t place_in_page = 64;
  auto storage = std::make_unique_for_overwrite<char[]>(capacity + page);
  char* buffer = &storage[(place_in_page - reinterpret_cast<std::uintptr_t>(storage.get())) % page];
  std::copy_n(buffer_, filled_, buffer);
  storage_ = std::move(storage);
  buffer_ = buffer;
  capacity_ = capacity;
}

void TextReader::fill() {
  // Room for UTF-16 to grow by half, and for the padding.
  if (const auto needed = filled_ + 2 * piece_bytes; capacity_ < needed) {
    grow_buffer(2 * needed);
  }
  char* place = &buffer_[filled_];
  const bool is_first = offset_ == 0;
  std::string_view bytes(place, read_into(place, piece_bytes));
  if (is_first && (bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff"))) {
    encoding_ = bytes.front() == '\xff' ? Encoding::utf16_little : Encoding::utf16_big;
    bytes.remove_prefix(2);
  } else if (is_first && bytes.starts_with("\xef\xbb\xbf")) {
    bytes.remove_suffix(3);
    std::memmove(place, place + 3, bytes.size());
  }
  const auto size = is_utf16() ? decode_utf16(bytes, place) : bytes.size();
  if (std::memchr(place, '\0', size) != nullptr) {
    seen_nul_ = true;
    std::transform(place, place + size, place, [](char byte) { return byte == '\0' ? '\n' : byte; });
  }
  filled_ += size;
  std::fill_n(&buffer_[filled_], scan_padding, '\n');
}

std::size_t TextReader::decode_utf16(std::string_view bytes, char* place) {
  std::vector<std::uint16_t> units(bytes.size() / 2);
  const std::size_t high = encoding_ == Encoding::utf16_little ? 1 : 0;
  for (std::size_t i = 0; i < units.size(); ++i) {
    units[i] = static_cast<std::uint16_t>((bytes[2 * i + high] & 0xff) << 8 | (bytes[2 * i + 1 - high] & 0xff));
  }
  // The first half of a surrogate pair is read again with the next piece.
  if (!at_end_ && units.size() > 1 && (units.back() & 0xfc00) == 0xd800) {
    units.pop_back();
    offset_ -= 2;
  }
  std::size_t size = 0;
  for (std::size_t i = 0; i < units.size();) {
    ucs4_t character = 0;
    i += u16_mbtouc(&character, &units[i], units.size() - i);
    size += u8_uctomb(reinterpret_cast<std::uint8_t*>(place + size), character, 4);
  }
  return size;
}

std::size_t count_line_breaks(std::string_view text) {
  // A sum that fits in a byte is one that the compiler keeps in vector lanes.
  constexpr std::size_t stretch = 240;
  std::size_t count = 0;
  for (; text.size() >= stretch; text.remove_prefix(stretch)) {
    std::uint8_t sum = 0;
    for (std::size_t i = 0; i < stretch; ++i) {
      sum = static_cast<std::uint8_t>(sum + (text[i] == '\n' ? 1 : 0));
    }
    count += sum;
  }
  return count + std::ranges::count(text, '\n');
}

}  // namespace joyride::search
