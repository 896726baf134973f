#include "hosts/session/session_client.hpp"

#include <poll.h>
#include <sys/socket.h>

#include <cstdlib>

#include "joyride/error.hpp"

namespace joyride::hosts {

std::optional<SessionClient> SessionClient::find() {
  const char* runner_socket = std::getenv("JOYRIDE_SOCKET");
  auto socket =
      runner_socket != nullptr ? ControlSocket::connect(ControlSocket::path_beside(runner_socket)) : std::nullopt;
  if (!socket) {
    return std::nullopt;
  }
  try {
    SessionClient client(std::move(*socket));
    client.call("ping", {}, std::chrono::milliseconds(250));
    return client;
  } catch (const Error&) {
    return std::nullopt;
  }
}

SessionClient SessionClient::require() {
  if (auto client = find()) {
    return std::move(*client);
  }
  throw Error(std::getenv("JOYRIDE_SOCKET") == nullptr
                  ? "this works inside a session: start your agent with `joyride session -- AGENT`, and run it there"
                  : "the session's engine does not answer: it has ended, or a sandbox denies its socket");
}

Json SessionClient::call(std::string_view method, const Json& params, Duration patience) const {
  const auto is_ready_to = [&](short event) {
    pollfd wait{socket_.fd(), event};
    return TEMP_FAILURE_RETRY(::poll(&wait, 1, static_cast<int>(milliseconds(patience)))) > 0;
  };
  const auto moved = [](ssize_t bytes) {
    if (bytes <= 0) {
      throw Error("the session's engine stopped answering");
    }
    return static_cast<std::size_t>(bytes);
  };
  const auto request = to_line({{"id", 1}, {"method", method}, {"params", params}}) + '\n';
  for (std::string_view rest = request; !rest.empty();) {
    rest.remove_prefix(moved(is_ready_to(POLLOUT) ? ::send(socket_.fd(), rest.data(), rest.size(), MSG_NOSIGNAL) : 0));
  }
  std::string line;
  for (char chunk[65536]; !line.ends_with('\n');) {
    line.append(chunk, moved(is_ready_to(POLLIN) ? ::read(socket_.fd(), chunk, sizeof chunk) : 0));
  }
  auto reply = Json::parse(line);
  if (reply.contains("error")) {
    // The line is one of our own requests, which the user has never seen.
    const auto message = reply["error"]["message"].get<std::string>();
    throw Error(message.substr(0, message.rfind(" (line ")));
  }
  return std::move(reply["result"]);
}

}  // namespace joyride::hosts
