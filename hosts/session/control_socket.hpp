#pragma once

#include <unistd.h>

#include <optional>
#include <string>
#include <utility>

namespace joyride::hosts {

/// A session's socket for JSON, which lies beside the one for joyride-sh.
class ControlSocket {
 public:
  static std::string path_beside(const std::string& runner_socket);

  /// Throws Error.
  static ControlSocket listen(const std::string& path);
  static std::optional<ControlSocket> connect(const std::string& path);
  /// Nothing for a client that is another user, or that sees other files than we do.
  std::optional<ControlSocket> accept() const;

  ControlSocket(ControlSocket&& other) noexcept : fd_(std::exchange(other.fd_, -1)) {}
  ControlSocket& operator=(ControlSocket&&) = delete;
  ~ControlSocket() {
    if (fd_ >= 0) {
      ::close(fd_);
    }
  }

  int fd() const { return fd_; }
  /// Ends every call that waits on the socket.
  void hang_up() const;

 private:
  explicit ControlSocket(int fd) : fd_(fd) {}

  int fd_;
};

}  // namespace joyride::hosts
