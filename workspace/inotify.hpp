#pragma once

#include <atomic>
#include <cstdint>
#include <string>
#include <vector>

#include "workspace/descriptor.hpp"

namespace joyride::workspace {

struct InotifyEvent {
  int watch;
  std::uint32_t mask;
  std::string name;
};

/// An inotify instance that keeps to its share of the user's watches. Any thread may add one.
class Inotify {
 public:
  /// Throws std::system_error if the kernel has no instance to give.
  Inotify();

  /// The watch's number, or -1 with errno set. A folder that is watched already keeps its number.
  int add(const std::string& folder);
  void remove(int watch) const;
  /// Notices that the user has raised the limit.
  void read_limit();
  /// Corrects the count of watches, at a moment when no thread is adding any.
  void set_count(std::size_t watches) { count_ = watches; }

  /// Appends every event that is queued.
  void read(std::vector<InotifyEvent>& events) const;
  int fd() const { return instance_.get(); }

 private:
  std::atomic<std::size_t> limit_;
  Descriptor instance_;
  std::atomic<std::size_t> count_ = 0;
  std::atomic<int> newest_ = 0;
};

}  // namespace joyride::workspace
