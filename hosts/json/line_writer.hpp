#pragma once

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <string>

namespace joyride::hosts {

/// Writes whole lines from many threads. While the reader is behind, one thread waits for it and the others leave
/// their lines with that one, up to a limit.
class LineWriter {
 public:
  /// Once `is_leaving` says yes, a reader that takes nothing for two seconds loses the rest. That, and a `close` that
  /// frees the waiting thread, need a descriptor that does not block.
  LineWriter(int fd, std::function<bool()> is_leaving) : fd_(fd), is_leaving_(std::move(is_leaving)) {}

  void write(std::string line);
  /// Waits for the lines so far, and drops later ones.
  void close(std::chrono::nanoseconds patience);

 private:
  bool write_out(std::string_view bytes) const;
  bool wait_for_reader() const;

  int fd_;
  std::function<bool()> is_leaving_;
  std::mutex mutex_;
  std::condition_variable progress_;
  std::string backlog_;
  bool writing_ = false;
  std::atomic<bool> closed_ = false;
};

}  // namespace joyride::hosts
