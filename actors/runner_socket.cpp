#include "actors/runner_socket.hpp"

#include <poll.h>
#include <sys/socket.h>

#include <cstring>

#include "joyride/error.hpp"
#include "policy/paths.hpp"
#include "policy/runner_messages.hpp"
#include "workspace/process_environment.hpp"
#include "workspace/threads.hpp"

namespace joyride::actors {
namespace {

using workspace::Descriptor;
using workspace::FrameSocket;

std::string new_socket_path() {
  const auto environment = workspace::process_environment();
  for (const auto parent : {(*environment)["XDG_RUNTIME_DIR"], (*environment)["TMPDIR"], std::string_view("/tmp")}) {
    auto folder = policy::join_path(parent, "joyride-XXXXXX");
    if (parent.starts_with('/') && workspace::socket_address(folder + "/socket") &&
        ::mkdtemp(folder.data()) != nullptr) {
      return folder + "/socket";
    }
  }
  throw Error(std::string("no folder for the engine's socket: ") + std::strerror(errno));
}

void remove_socket(const std::string& path) {
  ::unlink(path.c_str());
  ::rmdir(std::string(policy::parent_path(path)).c_str());
}

}  // namespace

RunnerSocket::RunnerSocket(workspace::WorkerPool& pool, Serve serve)
    : path_(new_socket_path()), listener_(::socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0)) {
  const auto address = workspace::socket_address(path_).value();
  if (!closing_ || ::bind(listener_.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0 ||
      ::listen(listener_.get(), SOMAXCONN) != 0) {
    const std::string why = std::strerror(errno);
    remove_socket(path_);
    throw Error("cannot listen on " + path_ + ": " + why);
  }
  thread_ = workspace::start_thread([this, &pool, serve = std::move(serve)] { accept_clients(pool, serve); });
}

RunnerSocket::~RunnerSocket() {
  closing_.ring();
  thread_ = {};
  hang_up_.request_stop();
  remove_socket(path_);
}

void RunnerSocket::accept_clients(workspace::WorkerPool& pool, const Serve& serve) {
  constexpr int pause_after_failure_ms = 100;
  pollfd waits[]{{closing_.fd(), POLLIN}, {listener_.get(), POLLIN}};
  while (::poll(waits, std::size(waits), -1) < 0 || waits[0].revents == 0) {
    try {
      Descriptor accepted(::accept4(listener_.get(), nullptr, nullptr, SOCK_CLOEXEC));
      if (!accepted) {
        throw Error("no descriptor for a client");
      }
      auto client = std::make_shared<FrameSocket>(std::move(accepted));
      if (client->peer_is_own_user() && client->send(policy::runner_greeting, {})) {
        pool.submit([client, serve, hang_up = hang_up_.get_token()] {
          const std::stop_callback on_close(hang_up, [&] { ::shutdown(client->get(), SHUT_RDWR); });
          serve(*client);
        });
      }
    } catch (const std::exception&) {
      // The client runs its command when it gets no greeting.
      ::poll(waits, 1, pause_after_failure_ms);
    }
  }
}

}  // namespace joyride::actors
