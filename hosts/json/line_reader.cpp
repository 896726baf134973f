#include "hosts/json/line_reader.hpp"

#include <poll.h>
#include <unistd.h>

#include <array>
#include <cerrno>

#include "joyride/limits.hpp"

namespace joyride::hosts {

std::optional<LineReader::Line> LineReader::next() {
  Line line;
  while (true) {
    const auto end = buffer_.find('\n', start_);
    line.text.append(buffer_, start_, end - start_);
    start_ = end + 1;
    if (line.too_long || line.text.size() > limits::request_bytes) {
      line = {"", true};
    }
    if (end != std::string::npos) {
      return line;
    }
    if (!read_more()) {
      return line.text.empty() && !line.too_long ? std::nullopt : std::optional(std::move(line));
    }
  }
}

bool LineReader::read_more() {
  char chunk[65536];
  std::array<pollfd, 2> waits{{{fd_, POLLIN}, {interrupt_, POLLIN}}};
  const bool readable = TEMP_FAILURE_RETRY(::poll(waits.data(), waits.size(), -1)) > 0 && waits[1].revents == 0;
  const auto size = readable ? TEMP_FAILURE_RETRY(::read(fd_, chunk, sizeof chunk)) : 0;
  buffer_.assign(chunk, size > 0 ? size : 0);
  return size > 0;
}

}  // namespace joyride::hosts
