#include "hosts/cli/stdio_server.hpp"

#include <sys/signalfd.h>
#include <unistd.h>

#include <csignal>

namespace joyride::hosts {

void serve_stdio(Engine& engine, RpcServer::Dispatch dispatch) {
  using namespace std::chrono_literals;
  // Commands run in sessions of their own, so a signal that simply killed us would leave them running.
  sigset_t endings;
  ::sigemptyset(&endings);
  for (const int signal : {SIGHUP, SIGINT, SIGTERM}) {
    ::sigaddset(&endings, signal);
  }
  ::sigprocmask(SIG_BLOCK, &endings, nullptr);
  std::signal(SIGPIPE, SIG_IGN);

  RpcServer server(STDOUT_FILENO, std::move(dispatch));
  server.serve(LineReader(STDIN_FILENO, ::signalfd(-1, &endings, SFD_CLOEXEC)));
  // Requests that were piped in get their answers, unless they keep a client that has gone from being rid of us.
  server.wait_for_replies(2s);
  engine.shut_down().get();
  server.wait_for_replies(500ms);
  server.close(500ms);
}

}  // namespace joyride::hosts
