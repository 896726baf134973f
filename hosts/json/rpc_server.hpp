#pragma once

#include <functional>
#include <memory>

#include "hosts/json/line_reader.hpp"
#include "hosts/json/service.hpp"

namespace joyride::hosts {

/// Thrown in place of the result of a request that its client has cancelled, and so wants no reply to.
struct Withdrawn {};

/// JSON-RPC 2.0, one message a line. Requests overlap, and replies go out as they finish.
class RpcServer {
 public:
  /// Starts a request and returns. `id` is null for a notification.
  using Dispatch = std::function<void(const std::string& method, const Json& params, const Json& id, const Caller&)>;

  /// `is_leaving` says whether the client has hung up or asked us to end, even if its requests are not all read.
  RpcServer(
      int output, Dispatch dispatch, std::function<bool()> is_leaving = [] { return false; });

  /// Returns at the end of the input, when requests may still be open.
  void serve(LineReader input);
  /// False if some are still open after that long.
  bool wait_for_replies(Duration patience);
  /// Waits for the client to take what has been written, and drops all that comes later.
  void close(Duration patience);

 private:
  struct State;

  void receive(const LineReader::Line& line, std::size_t number);

  std::shared_ptr<State> state_;
  Dispatch dispatch_;
};

}  // namespace joyride::hosts
