#pragma once

#include <sys/un.h>

#include <chrono>
#include <optional>
#include <string>
#include <string_view>

#include "workspace/descriptor.hpp"

namespace joyride::workspace {

/// Nothing if the path is too long for a socket.
std::optional<sockaddr_un> socket_address(const std::string& path);

/// A Unix stream socket that carries whole messages, each with its length before it.
class FrameSocket {
 public:
  static constexpr std::chrono::milliseconds forever{-1};

  explicit FrameSocket(Descriptor socket) : socket_(std::move(socket)) {}

  /// Never waits. Nothing unless a process of our own user listens there.
  static std::optional<FrameSocket> connect(const std::string& path);

  bool peer_is_own_user() const;

  /// Both fail once the peer has gone, or has made no progress for `patience`.
  bool send(std::string_view frame, std::chrono::milliseconds patience) const;
  std::optional<std::string> receive(std::chrono::milliseconds patience) const;

  int get() const { return socket_.get(); }

 private:
  bool await(short event, std::chrono::milliseconds patience) const;
  bool receive_exactly(char* bytes, std::size_t size, std::chrono::milliseconds patience) const;

  Descriptor socket_;
};

}  // namespace joyride::workspace
