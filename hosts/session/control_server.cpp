#include "hosts/session/control_server.hpp"

#include <poll.h>

#include <algorithm>
#include <array>

#include "hosts/json/confinement.hpp"
#include "hosts/json/rpc_server.hpp"

namespace joyride::hosts {

using namespace std::chrono_literals;

ControlServer::ControlServer(Engine& engine, std::vector<std::string> roots, const std::string& path)
    : roots_(std::move(roots)), service_(engine, roots_.front()), path_(path), listener_(ControlSocket::listen(path)) {}

ControlServer::~ControlServer() {
  ::unlink(path_.c_str());
  for (const auto& client : clients_) {
    client.socket.hang_up();
  }
}

void ControlServer::serve(int until) {
  constexpr std::size_t most_clients = 256;
  std::array<pollfd, 2> waits{{{until, POLLIN}, {listener_.fd(), POLLIN}}};
  while (TEMP_FAILURE_RETRY(::poll(waits.data(), waits.size(), -1)) > 0 && waits[0].revents == 0) {
    clients_.remove_if([](const Client& client) { return client.talk.wait_for(0s) == std::future_status::ready; });
    if (auto socket = listener_.accept(); socket && clients_.size() < most_clients) {
      auto& client = clients_.emplace_back(Client{std::move(*socket)});
      client.talk = std::async(std::launch::async, [&] { talk_to(client.socket); });
    } else {
      // If descriptors have run out, the listener stays readable.
      ::poll(waits.data(), 1, 10);
    }
  }
}

void ControlServer::talk_to(const ControlSocket& client) {
  const std::stop_source gone;
  RpcServer server(client.fd(), [&](const std::string& method, const Json& params, const Json&, Caller caller) {
    caller.stop = gone.get_token();
    dispatch(method, params, caller);
  });
  server.serve(LineReader(client.fd()));
  gone.request_stop();
  client.hang_up();
  server.close(1min);
}

void ControlServer::dispatch(const std::string& method, Json params, const Caller& caller) {
  try {
    if (method == "search.glob" || method == "search.find" || method == "search.grep") {
      params["path"] = encode_text(confined_path(decode_text(params.value("path", Json(""))), roots_));
    } else if (method == "ping") {
      return caller.done([] { return Json::object(); });
    } else if (!method.starts_with("report.") && method != "command.readOutput" &&
               (method != "scan.status" || !params.empty())) {
      throw UnknownMethod("a session answers only reports and searches");
    }
  } catch (...) {
    return caller.fail(std::current_exception());
  }
  service_.call(method, params, caller);
}

}  // namespace joyride::hosts
