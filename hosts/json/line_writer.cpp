#include "hosts/json/line_writer.hpp"

#include <poll.h>
#include <unistd.h>

#include <cerrno>
#include <utility>

namespace joyride::hosts {

void LineWriter::write(std::string line) {
  constexpr std::size_t longest_backlog = 16 * 1024UL * 1024;
  line += '\n';
  std::unique_lock lock(mutex_);
  progress_.wait(lock, [&] { return closed_ || backlog_.size() < longest_backlog; });
  if (closed_) {
    return;
  }
  backlog_ = backlog_.empty() ? std::move(line) : std::move(backlog_) + line;
  if (std::exchange(writing_, true)) {
    return;
  }
  while (!backlog_.empty() && !closed_) {
    const auto bytes = std::exchange(backlog_, {});
    progress_.notify_all();
    lock.unlock();
    const bool written = write_out(bytes);
    lock.lock();
    closed_ = closed_ || !written;
  }
  writing_ = false;
  progress_.notify_all();
}

bool LineWriter::write_out(std::string_view bytes) const {
  while (!bytes.empty()) {
    const auto written = ::write(fd_, bytes.data(), bytes.size());
    if (written >= 0) {
      bytes.remove_prefix(written);
    } else if (errno == EAGAIN ? !wait_for_reader() : errno != EINTR) {
      return false;
    }
  }
  return true;
}

bool LineWriter::wait_for_reader() const {
  constexpr int step_milliseconds = 100;
  constexpr int steps_of_patience = 20;
  pollfd wait{fd_, POLLOUT};
  for (int steps = 0; ::poll(&wait, 1, step_milliseconds) == 0;) {
    if (closed_ || (is_leaving_() && ++steps == steps_of_patience)) {
      return false;
    }
  }
  return true;
}

void LineWriter::close(std::chrono::nanoseconds patience) {
  std::unique_lock lock(mutex_);
  progress_.wait_for(lock, patience, [&] { return !writing_; });
  closed_ = true;
  progress_.notify_all();
}

}  // namespace joyride::hosts
