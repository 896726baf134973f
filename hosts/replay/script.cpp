#include "hosts/replay/script.hpp"

#include <algorithm>
#include <filesystem>
#include <sstream>

#include "hosts/json/config_codec.hpp"
#include "hosts/json/service.hpp"
#include "hosts/json/text_file.hpp"

namespace joyride::hosts {
namespace {

Step decode_step(const Json& json, std::size_t line);

RequestStep decode_request(const Json& json) {
  const Fields fields(json, "method params expect as jsonrpc id");
  RequestStep request{fields.required("method"), json.value("params", Json::object()), {}, fields.get("as")};
  Service::check(request.method, request.params);
  if (const auto* expected = fields.find("expect")) {
    request.expected = expected->is_array() ? fields.required<std::vector<std::string>>("expect")
                                            : std::vector{fields.required("expect")};
  }
  for (const auto& code : request.expected) {
    if (std::ranges::count(reasons, code, &ReasonRow::code) == 0) {
      throw Error("unknown reason code \"" + code + "\"");
    }
  }
  return request;
}

EditStep decode_edit(const Json& json, EditStep::Action action, const std::string& verb) {
  const bool has_content = action != EditStep::Action::remove;
  const Fields fields(json, has_content ? verb + " content" : verb);
  const auto path = std::filesystem::path(fields.required(verb)).lexically_normal();
  if (path.empty() || path.is_absolute() || *path.begin() == ".." || *path.begin() == ".") {
    throw Error("\"" + verb + "\" needs a path inside the workspace");
  }
  return {action, path, has_content ? fields.required("content") : ""};
}

ParallelStep decode_lanes(const Json& json, std::size_t line) {
  constexpr std::size_t most_lanes = 256;
  const auto* lanes = Fields(json, "parallel").find("parallel");
  if (lanes == nullptr || !lanes->is_array() || lanes->size() > most_lanes ||
      !std::ranges::all_of(*lanes, &Json::is_array)) {
    throw Error("\"parallel\" must be a list of at most " + std::to_string(most_lanes) + " lists of steps");
  }
  ParallelStep parallel;
  for (const auto& lane : *lanes) {
    std::ranges::transform(lane, std::back_inserter(parallel.lanes.emplace_back()),
                           [&](const Json& step) { return decode_step(step, line); });
  }
  return parallel;
}

Step decode_step(const Json& json, std::size_t line) {
  using enum EditStep::Action;
  if (json.contains("method")) {
    return {line, decode_request(json)};
  }
  for (const auto& [action, verb] : {std::pair{write, "write"}, {append, "append"}, {remove, "remove"}}) {
    if (json.contains(verb)) {
      return {line, decode_edit(json, action, verb)};
    }
  }
  if (json.contains("shell")) {
    return {line, ShellStep{Fields(json, "shell").required("shell")}};
  }
  if (json.contains("say")) {
    return {line, SayStep{Fields(json, "say").required("say")}};
  }
  if (json.contains("parallel")) {
    return {line, decode_lanes(json, line)};
  }
  throw Error(json.contains("config")
                  ? "\"config\" must come before every step"
                  : "a step is an object with method, write, append, remove, shell, say or parallel");
}

}  // namespace

Script read_script(const std::string& path) {
  Script script{path};
  std::istringstream lines(read_text_file(path));
  std::string text;
  for (std::size_t line = 1; std::getline(lines, text); ++line) {
    if (text.find_first_not_of(" \t\r\xEF\xBB\xBF") == std::string::npos) {
      continue;
    }
    try {
      const auto json = parse_json(text);
      if (json.contains("config") && script.steps.empty()) {
        const Fields only_config(json, "config");
        script.config = decode_config(json["config"]);
      } else {
        script.steps.push_back(decode_step(json, line));
      }
    } catch (const Error& error) {
      throw Error(script.place(line) + error.what());
    }
  }
  return script;
}

}  // namespace joyride::hosts
