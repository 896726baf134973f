#pragma once

#include <atomic>
#include <future>
#include <list>
#include <string>
#include <vector>

#include "hosts/json/service.hpp"
#include "hosts/session/control_socket.hpp"

namespace joyride::hosts {

/// Answers reports and searches for the programs inside a session. It runs no command, and reads only the session's
/// workspaces.
class ControlServer {
 public:
  ControlServer(Engine& engine, std::vector<std::string> roots, const std::string& path);
  ControlServer(const ControlServer&) = delete;
  ControlServer& operator=(const ControlServer&) = delete;
  ~ControlServer();

  /// Returns when `until` is readable or closed.
  void serve(int until);

 private:
  struct Client {
    ControlSocket socket;
    std::future<void> talk{};
  };

  void talk_to(const ControlSocket& client);
  void dispatch(const std::string& method, Json params, const Caller& caller);

  std::vector<std::string> roots_;
  Service service_;
  std::string path_;
  ControlSocket listener_;
  std::list<Client> clients_;
};

}  // namespace joyride::hosts
