#include <fcntl.h>

#include "hosts/json/rpc_server.hpp"
#include "hosts/replay/script.hpp"
#include "policy/word_list.hpp"
#include "tests/fuzz/targets.hpp"
#include "tests/support/sandbox.hpp"
#include "workspace/descriptor.hpp"

namespace joyride::fuzz {
namespace {

using hosts::Json;

/// Whether a request runs no command of its own, and names no place outside the workspace, even in base64.
bool is_harmless(const std::string& method, const Json& params) {
  constexpr policy::WordList quiet_methods{
      "cache. command.classify command.lookup command.store diff. entry. file. report. scratch. search. task. value. "
      "workspace."};
  constexpr policy::WordList ways_out{R"(/ .. "bytes":")"};
  const auto text = hosts::to_line(params);
  return !quiet_methods.find([&](auto start) { return method.starts_with(start); }).empty() &&
         ways_out.find([&](auto part) { return text.find(part) != std::string::npos; }).empty();
}

std::string serve(const testing::Sandbox& box, std::string_view requests) {
  box.write("../requests", requests);
  box.write("../replies", "");
  const workspace::Descriptor input(::open(box.path("../requests").c_str(), O_RDONLY | O_CLOEXEC));
  const workspace::Descriptor output(::open(box.path("../replies").c_str(), O_WRONLY | O_CLOEXEC));
  Engine engine;
  hosts::Service service(engine, box.root());
  // One request at a time, so that an input means the same whenever it is tried.
  hosts::RpcServer server(output.get(), [&](auto& method, auto& params, auto& /*id*/, const hosts::Caller& caller) {
    if (!is_harmless(method, params)) {
      return caller.done([&] { return hosts::Service::check(method, params), Json::object(); });
    }
    service.call(method, params, caller);
    require(server.wait_for_replies(std::chrono::seconds(20)), "no answer", method, params);
  });
  server.serve(hosts::LineReader(input.get()));
  server.close(std::chrono::seconds(20));
  return workspace::read_file(box.path("../replies")).value();
}

/// Only a blank line and a well-formed notification go unanswered.
bool needs_reply(std::string_view line) {
  try {
    const auto request = hosts::parse_json(line);
    return request.contains("id") || !request.contains("method") || !request["method"].is_string();
  } catch (const Error&) {
    return line.find_first_not_of(" \t\r") != std::string_view::npos;
  }
}

}  // namespace

void try_requests(std::string_view input) {
  constexpr int internal_error = -32603;
  static const testing::Sandbox box;
  const auto replies = serve(box, input);
  int unanswered = 0;
  while (!input.empty()) {
    unanswered += needs_reply(take_until(input, '\n')) ? 1 : 0;
  }
  for (std::string_view rest = replies; !rest.empty();) {
    const auto reply = Json::parse(take_until(rest, '\n'));
    unanswered -= reply.contains("id") ? 1 : 0;
    require(!reply.contains("error") || reply["error"]["code"] != internal_error, "not a clear refusal", reply);
  }
  require(unanswered == 0, "not one reply for each request", replies);
}

/// The script is read and never played.
void try_replay_script(std::string_view input) {
  static const testing::Sandbox box;
  box.write("script", input);
  try {
    hosts::read_script(box.path("script"));
  } catch (const Error& error) {
    require(std::string_view(error.what()).starts_with(box.path("script") + ':'), "no line is named", error.what());
  }
}

}  // namespace joyride::fuzz
