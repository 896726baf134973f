#pragma once

#include <unistd.h>

#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "joyride/error.hpp"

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

/// Waits for room, even if the descriptor does not block. False, with errno set, if not all of it could be written.
bool write_all(int fd, std::string_view bytes);

/// Descriptors or the kernel's memory are used up. That says nothing about a file, and must never read as its absence.
struct Shortage : Error {
  using Error::Error;
};

/// Throws Shortage if errno tells of one.
void throw_if_exhausted(std::string_view path);

/// Empty, with errno set, if the path cannot be opened. Throws Shortage.
Descriptor open_path(const std::string& path, int flags);

/// The bytes of a regular file. Never waits on a FIFO or a device.
std::optional<std::string> read_file(const std::string& path);

}  // namespace joyride::workspace
