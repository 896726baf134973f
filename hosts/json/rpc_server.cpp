#include "hosts/json/rpc_server.hpp"

#include "hosts/json/line_writer.hpp"

namespace joyride::hosts {
namespace {

enum class RpcError {
  parse = -32700,
  invalid_request = -32600,
  unknown_method = -32601,
  invalid_params = -32602,
  internal = -32603
};

Json failure(const Json& id, RpcError code, const std::string& message) {
  return {{"jsonrpc", "2.0"}, {"id", id}, {"error", {{"code", code}, {"message", message}}}};
}

Json reply_to(const Json& id, const std::function<Json()>& take, const std::string& place) {
  try {
    Json reply{{"jsonrpc", "2.0"}, {"id", id}};
    reply["result"] = take();
    return reply;
  } catch (const Withdrawn&) {
    return nullptr;
  } catch (const UnknownMethod& error) {
    return failure(id, RpcError::unknown_method, error.what() + place);
  } catch (const Error& error) {
    return failure(id, RpcError::invalid_params, error.what() + place);
  } catch (const std::exception& error) {
    return failure(id, RpcError::internal, error.what() + place);
  }
}

}  // namespace

struct RpcServer::State {
  State(int output, std::function<bool()> is_leaving) : writer(output, std::move(is_leaving)) {}

  LineWriter writer;
  std::mutex mutex;
  std::condition_variable replied;
  std::size_t open_requests = 0;

  void count(int change) {
    const std::lock_guard lock(mutex);
    open_requests += change;
    replied.notify_all();
  }
};

RpcServer::RpcServer(int output, Dispatch dispatch, std::function<bool()> is_leaving)
    : state_(std::make_shared<State>(output, std::move(is_leaving))), dispatch_(std::move(dispatch)) {}

void RpcServer::serve(LineReader input) {
  // Below the engine's own limit, so a client that sends faster than we answer is slowed and not refused.
  constexpr auto most_open_requests = limits::requests_in_flight / 2;
  for (std::size_t number = 1; const auto line = input.next(); ++number) {
    if (line->too_long || line->text.find_first_not_of(" \t\r") != std::string::npos) {
      receive(*line, number);
    }
    std::unique_lock lock(state_->mutex);
    state_->replied.wait(lock, [&] { return state_->open_requests < most_open_requests; });
  }
}

void RpcServer::receive(const LineReader::Line& line, std::size_t number) {
  const auto place = " (line " + std::to_string(number) + ")";
  Json request;
  try {
    if (line.too_long) {
      throw Error("the request is longer than " + std::to_string(limits::request_bytes) + " bytes");
    }
    request = parse_json(line.text);
  } catch (const Error& error) {
    return state_->writer.write(to_line(failure(nullptr, RpcError::parse, error.what() + place)));
  }
  const auto id = request.is_object() ? request.value("id", Json()) : Json();
  if (!request.is_object() || !request["method"].is_string()) {
    const auto message = "a request is an object with a \"method\"" + place;
    return state_->writer.write(to_line(failure(id, RpcError::invalid_request, message)));
  }
  const auto done = [state = state_, id, place, wants_reply = request.contains("id")](const auto& take) {
    if (const auto reply = reply_to(id, take, place); wants_reply && !reply.is_null()) {
      state->writer.write(to_line(reply));
    }
    state->count(-1);
  };
  const auto notify = [state = state_, id](std::string_view method, Json params) {
    params["request"] = id;
    state->writer.write(to_line({{"jsonrpc", "2.0"}, {"method", method}, {"params", std::move(params)}}));
  };
  const auto method = request["method"].get<std::string>();
  state_->count(+1);
  dispatch_(method, request["params"], id, {done, notify});
}

bool RpcServer::wait_for_replies(Duration patience) {
  std::unique_lock lock(state_->mutex);
  return state_->replied.wait_for(lock, patience, [&] { return state_->open_requests == 0; });
}

void RpcServer::close(Duration patience) {
  state_->writer.close(patience);
}

}  // namespace joyride::hosts
