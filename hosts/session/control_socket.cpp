#include "hosts/session/control_socket.hpp"

#include <sys/socket.h>
#include <sys/un.h>

#include <filesystem>

#include "joyride/error.hpp"

namespace joyride::hosts {
namespace {

/// Calls `bind` or `connect`.
bool attach(int (*call)(int, const sockaddr*, socklen_t), int socket, const std::string& path) {
  sockaddr_un address{.sun_family = AF_UNIX};
  path.copy(address.sun_path, sizeof address.sun_path - 1);
  return path.size() < sizeof address.sun_path &&
         call(socket, reinterpret_cast<const sockaddr*>(&address), sizeof address) == 0;
}

}  // namespace

std::string ControlSocket::path_beside(const std::string& runner_socket) {
  return std::filesystem::path(runner_socket).replace_filename("json");
}

ControlSocket ControlSocket::listen(const std::string& path) {
  ControlSocket socket(::socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0));
  if (!attach(::bind, socket.fd_, path) || ::listen(socket.fd_, SOMAXCONN) != 0) {
    throw Error("cannot listen on " + path + ": " + std::generic_category().message(errno));
  }
  return socket;
}

std::optional<ControlSocket> ControlSocket::connect(const std::string& path) {
  // Without waiting, since the queue of an engine that is stuck fills up.
  ControlSocket socket(::socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0));
  return attach(::connect, socket.fd_, path) ? std::optional(std::move(socket)) : std::nullopt;
}

std::optional<ControlSocket> ControlSocket::accept() const {
  ControlSocket client(::accept4(fd_, nullptr, nullptr, SOCK_CLOEXEC));
  ucred peer{};
  socklen_t size = sizeof peer;
  std::error_code unknown;
  const bool trusted = ::getsockopt(client.fd_, SOL_SOCKET, SO_PEERCRED, &peer, &size) == 0 &&
                       peer.uid == ::geteuid() &&
                       std::filesystem::read_symlink("/proc/" + std::to_string(peer.pid) + "/ns/mnt", unknown) ==
                           std::filesystem::read_symlink("/proc/self/ns/mnt", unknown);
  return trusted ? std::optional(std::move(client)) : std::nullopt;
}

void ControlSocket::hang_up() const {
  ::shutdown(fd_, SHUT_RDWR);
}

}  // namespace joyride::hosts
