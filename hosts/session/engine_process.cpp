#include "hosts/session/engine_process.hpp"

#include <fcntl.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include <array>
#include <climits>
#include <csignal>
#include <filesystem>
#include <iostream>

#include "hosts/session/control_server.hpp"

namespace joyride::hosts {
namespace {

void remove_folder_of(const std::string& socket) {
  if (std::error_code ignored; !socket.empty()) {
    std::filesystem::remove_all(std::filesystem::path(socket).parent_path(), ignored);
  }
}

/// A reader of the agent's output must not wait for us too.
void let_go_of_streams(int lifeline) {
  const int null_device = ::open("/dev/null", O_RDWR);
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    ::dup2(null_device, stream);
  }
  ::close_range(STDERR_FILENO + 1, lifeline - 1, 0);
  ::close_range(lifeline + 1, UINT_MAX, 0);
}

[[noreturn]] void become_engine(const Config& config, const std::vector<std::string>& roots, int lifeline) {
  ::setsid();
  std::signal(SIGPIPE, SIG_IGN);
  let_go_of_streams(lifeline);
  std::string socket;
  try {
    Engine engine(config);
    socket = engine.open_session(roots).get();
    ControlServer server(engine, roots, ControlSocket::path_beside(socket));
    ::send(lifeline, socket.data(), socket.size(), 0);
    // The watches go up while the agent starts.
    static_cast<void>(engine.begin_task(TaskId("session"), {roots.front()}));
    server.serve(lifeline);
    remove_folder_of(socket);
    // A session's engine holds nothing that needs cleaning up.
    ::_exit(0);
  } catch (const std::exception& error) {
    const std::string_view why = error.what();
    ::send(lifeline, why.data(), why.size(), 0);
  }
  remove_folder_of(socket);
  ::_exit(1);
}

}  // namespace

EngineProcess::EngineProcess(const Config& config, const std::vector<std::string>& roots) {
  std::array<int, 2> ends{-1, -1};
  if (::socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends.data()) == 0 && (pid_ = ::fork()) == 0) {
    become_engine(config, roots, ends[1]);
  }
  lifeline_ = ends[0];
  ::close(ends[1]);
  const timeval patience{.tv_sec = 5};
  ::setsockopt(lifeline_, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
  std::string word(PATH_MAX, '\0');
  word.resize(std::max<ssize_t>(0, ::recv(lifeline_, word.data(), word.size(), 0)));
  if (word.starts_with('/')) {
    socket_ = word;
  } else {
    std::cerr << "joyride: the engine did not start, so nothing will be reused. " << word << '\n';
  }
}

EngineProcess::~EngineProcess() {
  if (pid_ > 0) {
    ::kill(pid_, SIGKILL);
    ::waitpid(pid_, nullptr, 0);
  }
  ::close(lifeline_);
  remove_folder_of(socket_);
}

std::string EngineProcess::folder() const {
  return std::filesystem::path(socket_).parent_path();
}

}  // namespace joyride::hosts
