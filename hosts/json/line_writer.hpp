#pragma once

#include <chrono>
#include <condition_variable>
#include <mutex>
#include <string>

namespace joyride::hosts {

/// Writes whole lines from many threads. While the reader is behind, one thread waits for it and the others leave
/// their lines with that one, up to a limit.
class LineWriter {
 public:
  explicit LineWriter(int fd) : fd_(fd) {}

  void write(std::string line);
  /// Waits for the lines so far, and drops later ones. False if the reader has not taken them in time.
  bool close(std::chrono::nanoseconds patience);

 private:
  bool write_out(std::string_view bytes) const;

  int fd_;
  std::mutex mutex_;
  std::condition_variable progress_;
  std::string backlog_;
  bool writing_ = false;
  bool closed_ = false;
};

}  // namespace joyride::hosts
