#pragma once

#include <optional>
#include <string>

#include "hosts/json/json.hpp"
#include "hosts/session/control_socket.hpp"

namespace joyride::hosts {

/// A connection to the session that this process runs inside.
class SessionClient {
 public:
  /// Nothing if there is none, or if its engine does not answer at once.
  static std::optional<SessionClient> find();
  /// Throws an Error that says what to do, where `find` gives nothing.
  static SessionClient require();

  /// Throws Error if the session refuses, or has gone.
  Json call(std::string_view method, const Json& params = {}, Duration patience = std::chrono::minutes(1)) const;

 private:
  explicit SessionClient(ControlSocket socket) : socket_(std::move(socket)) {}

  ControlSocket socket_;
};

}  // namespace joyride::hosts
