#pragma once

#include <condition_variable>
#include <mutex>
#include <optional>

#include "joyride/command.hpp"

namespace joyride::workspace {

/// Passes a command's output to another thread, a piece at a time and without a descriptor.
class OutputHandover {
 public:
  /// Returns once the piece has been taken, or nobody takes any more.
  void give(Stream stream, std::string_view bytes) {
    std::unique_lock lock(mutex_);
    piece_ = {stream, bytes};
    changed_.notify_all();
    changed_.wait(lock, [&] { return !piece_ || closed_; });
  }

  /// Takes every piece until it is closed.
  void take_all(const std::function<void(Stream, std::string_view)>& take) {
    std::unique_lock lock(mutex_);
    while (changed_.wait(lock, [&] { return piece_ || closed_; }), piece_) {
      take(piece_->first, piece_->second);
      piece_.reset();
      changed_.notify_all();
    }
  }

  void close() {
    const std::lock_guard lock(mutex_);
    closed_ = true;
    changed_.notify_all();
  }

 private:
  std::mutex mutex_;
  std::condition_variable changed_;
  std::optional<std::pair<Stream, std::string_view>> piece_;
  bool closed_ = false;
};

}  // namespace joyride::workspace
