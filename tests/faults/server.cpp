#include "tests/faults/server.hpp"

#include <dlfcn.h>
#include <fcntl.h>
#include <poll.h>
#include <sys/wait.h>

#include <catch2/catch.hpp>

#include "tests/support/census.hpp"

namespace joyride::testing {

using nlohmann::json;
using workspace::Descriptor;

bool is_sanitized() {
  return ::dlsym(RTLD_DEFAULT, "__asan_init") != nullptr;
}

Server::Server() {
  std::array<int, 2> requests{};
  std::array<int, 2> replies{};
  REQUIRE(::pipe2(requests.data(), O_CLOEXEC) == 0);
  REQUIRE(::pipe2(replies.data(), O_CLOEXEC) == 0);
  input_ = Descriptor(requests[1]);
  output_ = Descriptor(replies[0]);
  const Descriptor their_input(requests[0]);
  const Descriptor their_output(replies[1]);
  // The limit on data counts the stacks of threads too.
  const auto line = std::string("ulimit -n 64 -s 1024") + (is_sanitized() ? "" : " -d 1000000") + " && exec '" +
                    BUILD_DIR "/joyride' serve --root '" + box.root() + "'";
  if (pid_ = ::fork(); pid_ == 0) {
    ::dup2(their_input.get(), STDIN_FILENO);
    ::dup2(their_output.get(), STDOUT_FILENO);
    ::execlp("bash", "bash", "-c", line.c_str(), nullptr);
    ::_exit(1);
  }
  REQUIRE(ask("task.begin", {{"task", "t"}}).contains("result"));
}

Server::~Server() {
  if (pid_ > 0) {
    signal(SIGTERM);
    wait();
  }
}

std::string Server::request(const std::string& method, json params) {
  return json{{"id", 1}, {"method", method}, {"params", std::move(params)}}.dump() + "\n";
}

void Server::send(const std::string& bytes) const {
  REQUIRE(workspace::write_all(input_.get(), bytes));
}

void Server::flood(const std::string& bytes) const {
  constexpr int quiet_milliseconds = 300;
  for (pollfd room{input_.get(), POLLOUT}; ::poll(&room, 1, quiet_milliseconds) > 0;) {
    send(bytes);
  }
}

std::string Server::read_line() {
  std::size_t end = unread_.find('\n');
  while (end == std::string::npos) {
    char bytes[65536];
    const auto size = ::read(output_.get(), bytes, sizeof bytes);
    REQUIRE(size > 0);
    unread_.append(bytes, size);
    end = unread_.find('\n', unread_.size() - size);
  }
  auto line = unread_.substr(0, end);
  unread_.erase(0, end + 1);
  return line;
}

json Server::ask(const std::string& method, json params) {
  send(request(method, std::move(params)));
  return json::parse(read_line());
}

void Server::signal(int number) const {
  ::kill(pid_, number);
}

int Server::wait() {
  int status = -1;
  ::waitpid(std::exchange(pid_, 0), &status, 0);
  return status;
}

std::size_t Server::peak_kibibytes() const {
  return is_sanitized() ? 0 : status_kibibytes("VmHWM", std::to_string(pid_));
}

}  // namespace joyride::testing
