#pragma once

#include <sys/socket.h>

#include <set>
#include <string>

#include "runner/file_calls.hpp"

namespace joyride::runner {

/// Sees to it that a run talks only to sockets of its own.
class SocketCalls {
 public:
  explicit SocketCalls(PathLog& log) : log_(log) {}

  void record(const Call& call);

 private:
  struct Address;

  void bind(const Call& call);
  void reach(const Call& call, const Address& address);
  void reach_port(const Call& call, const Address& address);
  PathNode* node_of(Tracee tracee, const std::string& path);

  PathLog& log_;
  /// As /proc names them: `socket:[inode]`.
  std::set<std::string> bound_sockets_;
  std::set<std::string> own_abstract_names_;
  std::set<std::string> own_ports_;
};

}  // namespace joyride::runner
