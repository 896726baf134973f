#include "hosts/mcp/mcp_server.hpp"

#include <algorithm>

#include "hosts/json/rpc_server.hpp"

namespace joyride::hosts {
namespace {

/// Newest first. Tools with plain text results are the same in all of them.
constexpr std::array protocol_versions{"2025-11-25", "2025-06-18", "2025-03-26", "2024-11-05"};

Json field_of(const Json& object, const char* name) {
  return object.contains(name) ? object[name] : Json();
}

Json text_result(const std::string& text, bool is_error) {
  return {{"content", Json::array({{{"type", "text"}, {"text", text}}})}, {"isError", is_error}};
}

// A model can correct a call only if it gets the error as a result.
Json result_of(const std::function<std::string()>& take, const std::stop_source& stop) {
  Json result;
  try {
    result = text_result(take(), false);
  } catch (const Error& error) {
    result = text_result(error.what(), true);
  }
  if (stop.stop_requested()) {
    throw Withdrawn();
  }
  return result;
}

std::string parameter_names(const Tool& tool) {
  std::string names;
  for (const auto& each : tool.parameters) {
    names.append(names.empty() ? "" : " ").append(each.name);
  }
  return names;
}

}  // namespace

McpServer::McpServer(Engine& engine, std::string root, std::vector<Tool> tools, std::string version)
    : root_(std::move(root)), service_(engine, root_), tools_(std::move(tools)), version_(std::move(version)) {
  static_cast<void>(engine.begin_task(task_, {root_}));
}

void McpServer::RunningCall::cancel() const {
  if (const auto source = stop.lock()) {
    source->request_stop();
  }
}

McpServer::~McpServer() {
  for (const auto& call : calls_) {
    call.cancel();
  }
}

void McpServer::dispatch(const std::string& method, const Json& params, const Json& id, const Caller& caller) {
  try {
    if (method == "tools/call") {
      start_call(params, id, caller);
    } else {
      caller.done([result = answer_at_once(method, params)] { return result; });
    }
  } catch (...) {
    caller.fail(std::current_exception());
  }
}

Json McpServer::answer_at_once(const std::string& method, const Json& params) {
  if (method == "initialize") {
    const auto* asked =
        std::ranges::find_if(protocol_versions, [&](auto each) { return field_of(params, "protocolVersion") == each; });
    return {{"protocolVersion", asked != protocol_versions.end() ? *asked : protocol_versions.front()},
            {"capabilities", {{"tools", Json::object()}}},
            {"serverInfo", {{"name", "joyride"}, {"version", version_}}}};
  }
  if (method == "tools/list") {
    return {{"tools", describe_tools()}};
  }
  if (method == "notifications/cancelled") {
    for (const auto& call : calls_) {
      if (call.id == field_of(params, "requestId")) {
        call.cancel();
      }
    }
  } else if (method != "ping" && !method.starts_with("notifications/")) {
    throw UnknownMethod("unknown method \"" + method.substr(0, 64) + "\"");
  }
  return Json::object();
}

Json McpServer::describe_tools() const {
  auto list = Json::array();
  for (const auto& tool : tools_) {
    Json schema{{"type", "object"},
                {"properties", Json::object()},
                {"required", Json::array()},
                {"additionalProperties", false}};
    for (const auto& each : tool.parameters) {
      schema["properties"][each.name] = each.schema;
      if (each.required) {
        schema["required"].push_back(each.name);
      }
    }
    list.push_back({{"name", tool.name},
                    {"description", tool.description},
                    {"inputSchema", schema},
                    {"annotations",
                     {{"readOnlyHint", tool.read_only},
                      {"destructiveHint", !tool.read_only},
                      {"openWorldHint", !tool.read_only}}}});
  }
  return list;
}

void McpServer::start_call(const Json& params, const Json& id, const Caller& caller) {
  const auto name = field_of(params, "name");
  const auto tool = std::ranges::find_if(tools_, [&](const Tool& each) { return name == each.name; });
  if (tool == tools_.end()) {
    throw Error("unknown tool " + to_line(name).substr(0, 64));
  }
  const auto stop = std::make_shared<std::stop_source>();
  calls_.remove_if([](const RunningCall& call) { return call.stop.expired(); });
  calls_.push_back({id, stop});
  const auto done = [stop, reply = caller.done](const std::function<std::string()>& take) {
    reply([&] { return result_of(take, *stop); });
  };
  try {
    const auto arguments = field_of(params, "arguments");
    tool->start({service_, root_, task_, Fields(arguments, parameter_names(*tool)), stop->get_token(), done});
  } catch (const Error&) {
    done([]() -> std::string { throw; });
  }
}

}  // namespace joyride::hosts
