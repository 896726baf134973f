#pragma once

#include <nlohmann/json.hpp>

#include "tests/support/sandbox.hpp"
#include "workspace/descriptor.hpp"

namespace joyride::testing {

/// `joyride serve` on two pipes, under tight limits on its memory and descriptors, with the task "t" begun.
class Server {
 public:
  Server();
  Server(const Server&) = delete;
  Server& operator=(const Server&) = delete;
  ~Server();

  void send(const std::string& bytes) const;
  /// Sends the bytes again and again, until the server has taken none for a while.
  void flood(const std::string& bytes) const;
  std::string read_line();
  /// Returns the next message.
  nlohmann::json ask(const std::string& method, nlohmann::json params);

  void hang_up() { input_ = workspace::Descriptor(); }
  void signal(int number) const;
  /// The wait status.
  int wait();
  std::size_t peak_kibibytes() const;

  static std::string request(const std::string& method, nlohmann::json params);
  const Sandbox box;

 private:
  workspace::Descriptor input_;
  workspace::Descriptor output_;
  std::string unread_;
  pid_t pid_ = 0;
};

/// A sanitizer reserves terabytes and holds freed memory back, so no bound on memory means anything under one.
bool is_sanitized();

}  // namespace joyride::testing
