#include "workspace/frame_socket.hpp"

#include <poll.h>
#include <sys/socket.h>

#include <cerrno>

#include "policy/wire.hpp"

namespace joyride::workspace {

std::optional<sockaddr_un> socket_address(const std::string& path) {
  sockaddr_un address{.sun_family = AF_UNIX};
  if (path.size() >= sizeof address.sun_path) {
    return std::nullopt;
  }
  path.copy(address.sun_path, path.size());
  return address;
}

std::optional<FrameSocket> FrameSocket::connect(const std::string& path) {
  const auto address = socket_address(path);
  FrameSocket socket(Descriptor(::socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0)));
  if (!address || ::connect(socket.get(), reinterpret_cast<const sockaddr*>(&*address), sizeof *address) != 0 ||
      !socket.peer_is_own_user()) {
    return std::nullopt;
  }
  return socket;
}

bool FrameSocket::peer_is_own_user() const {
  ucred peer{};
  socklen_t size = sizeof peer;
  return ::getsockopt(get(), SOL_SOCKET, SO_PEERCRED, &peer, &size) == 0 && peer.uid == ::geteuid();
}

bool FrameSocket::send(std::string_view frame, std::chrono::milliseconds patience) const {
  const auto framed = policy::to_wire(frame.size()).append(frame);
  for (std::string_view rest = framed; !rest.empty();) {
    const auto sent = ::send(get(), rest.data(), rest.size(), MSG_NOSIGNAL | MSG_DONTWAIT);
    if (sent >= 0) {
      rest.remove_prefix(sent);
    } else if (errno != EAGAIN || !await(POLLOUT, patience)) {
      return false;
    }
  }
  return true;
}

std::optional<std::string> FrameSocket::receive(std::chrono::milliseconds patience) const {
  constexpr std::size_t largest_frame = std::size_t{256} << 20;
  std::size_t size = 0;
  if (!receive_exactly(reinterpret_cast<char*>(&size), sizeof size, patience) || size > largest_frame) {
    return std::nullopt;
  }
  std::string frame(size, '\0');
  return receive_exactly(frame.data(), size, patience) ? std::optional(std::move(frame)) : std::nullopt;
}

bool FrameSocket::await(short event, std::chrono::milliseconds patience) const {
  pollfd wanted{get(), event};
  return TEMP_FAILURE_RETRY(::poll(&wanted, 1, static_cast<int>(patience.count()))) > 0;
}

bool FrameSocket::receive_exactly(char* bytes, std::size_t size, std::chrono::milliseconds patience) const {
  for (std::size_t done = 0; done < size;) {
    const auto got = ::recv(get(), bytes + done, size - done, MSG_DONTWAIT);
    if (got > 0) {
      done += got;
    } else if (got == 0 || errno != EAGAIN || !await(POLLIN, patience)) {
      return false;
    }
  }
  return true;
}

}  // namespace joyride::workspace
