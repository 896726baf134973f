#pragma once

#include <unistd.h>

#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace joyride::workspace {

/// Owns a file descriptor. A negative one, as a failed call returns it, is empty.
class Descriptor {
 public:
  explicit Descriptor(int fd = -1) : fd_(fd) {}
  Descriptor(Descriptor&& other) noexcept : fd_(std::exchange(other.fd_, -1)) {}
  Descriptor& operator=(Descriptor other) noexcept {
    std::swap(fd_, other.fd_);
    return *this;
  }
  ~Descriptor() {
    if (fd_ >= 0) {
      ::close(fd_);
    }
  }

  int get() const { return fd_; }
  explicit operator bool() const { return fd_ >= 0; }

 private:
  int fd_;
};

/// False, with errno set, if not all of it could be written.
bool write_all(int fd, std::string_view bytes);

/// The bytes of a regular file. Never waits on a FIFO or a device.
std::optional<std::string> read_file(const std::string& path);

}  // namespace joyride::workspace
