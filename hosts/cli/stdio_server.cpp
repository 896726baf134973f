#include "hosts/cli/stdio_server.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/signalfd.h>
#include <unistd.h>

#include <array>

#include "hosts/cli/endings.hpp"

namespace joyride::hosts {
namespace {

/// Keeps a client that stops reading from holding a thread in `write`. A terminal is left alone, since others share it.
class UnblockedOutput {
 public:
  UnblockedOutput() { ::fcntl(STDOUT_FILENO, F_SETFL, ::isatty(STDOUT_FILENO) != 0 ? flags_ : flags_ | O_NONBLOCK); }
  UnblockedOutput(const UnblockedOutput&) = delete;
  UnblockedOutput& operator=(const UnblockedOutput&) = delete;
  ~UnblockedOutput() { ::fcntl(STDOUT_FILENO, F_SETFL, flags_); }

 private:
  int flags_ = ::fcntl(STDOUT_FILENO, F_GETFL);
};

}  // namespace

void serve_stdio(Engine& engine, RpcServer::Dispatch dispatch) {
  using namespace std::chrono_literals;
  const auto endings = hold_endings();
  const int signals = ::signalfd(-1, &endings, SFD_CLOEXEC);
  const auto is_leaving = [signals] {
    std::array<pollfd, 2> waits{{{signals, POLLIN}, {STDIN_FILENO, POLLRDHUP}}};
    return ::poll(waits.data(), waits.size(), 0) > 0;
  };
  const UnblockedOutput unblocked;
  RpcServer server(STDOUT_FILENO, std::move(dispatch), is_leaving);
  server.serve(LineReader(STDIN_FILENO, signals));
  // Requests that were piped in get their answers, unless they keep a client that has gone from being rid of us.
  if (pollfd signalled{signals, POLLIN}; ::poll(&signalled, 1, 0) == 0) {
    server.wait_for_replies(2s);
  }
  engine.shut_down().get();
  server.wait_for_replies(500ms);
  server.close(500ms);
}

}  // namespace joyride::hosts
