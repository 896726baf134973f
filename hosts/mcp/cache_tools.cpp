#include <cmath>

#include "hosts/json/report_text.hpp"
#include "hosts/mcp/output_ends.hpp"
#include "hosts/mcp/tool.hpp"
#include "hosts/session/session_client.hpp"

namespace joyride::hosts {
namespace {

/// The agent's own shell reaches the session's engine, and run_command reaches ours.
Json newest_past_run(const std::function<Json()>& read_ours, Json params) {
  Json newest;
  std::string first_error;
  const auto consider = [&](const std::function<Json()>& read) {
    try {
      if (auto run = read(); newest.is_null() || run["ageMs"] < newest["ageMs"]) {
        newest = std::move(run);
      }
    } catch (const Error& error) {
      first_error = first_error.empty() ? error.what() : first_error;
    }
  };
  consider(read_ours);
  if (const auto session = SessionClient::find()) {
    const auto report = session->call("report.diagnostics");
    for (const auto& task : report["usage"]["perTask"].items()) {
      params["task"] = task.key();
      consider([&] { return session->call("command.readOutput", params); });
    }
  }
  if (newest.is_null()) {
    throw Error(first_error);
  }
  return newest;
}

std::string past_run_text(const Json& run) {
  const auto inputs = run["inputs"] == "changed"     ? "Its inputs have changed since: " + decode_text(run["changed"])
                      : run["inputs"] == "unchanged" ? "Its inputs are unchanged"
                                                     : "Its inputs may have changed since";
  OutputEnds text;
  text.add(decode_text(run["text"]));
  return "[A past run of " + decode_text(run["program"]) + ", " +
         std::to_string(std::lround(run["ageMs"].get<double>() / 1000)) + " s ago, with exit status " +
         to_line(run["exitCode"]) + " and " + to_line(run["totalLines"]) +
         (run["outputCut"] ? " lines, which are only a part of its output. " : " lines. ") + inputs + ".]\n" +
         text.text() + (run["truncated"] ? "[More lines were left out.]\n" : "");
}

void read_output_tool(const ToolCall& call) {
  Json params{{"task", call.task.name()}};
  for (const auto* name : {"command", "head", "tail", "pattern"}) {
    if (const auto* value = call.arguments.find(name)) {
      params[name] = *value;
    }
  }
  call.service.call("command.readOutput", params, {[params, done = call.done](const std::function<Json()>& take) {
                      done([&] { return past_run_text(newest_past_run(take, params)); });
                    }});
}

std::string cache_status_text(Engine& engine, const ScanStatus& scans) {
  auto text = status_text(encode(engine.report().get()));
  text += "Files scanned: " + std::to_string(scans.files) + ". The content index is " +
          (scans.index_ready ? "ready.\n" : "not built yet.\n");
  if (const auto session = SessionClient::find()) {
    const auto diagnostics = session->call("report.diagnostics");
    text += "\nThe session's shell commands:\n" + status_text(diagnostics) +
            explanation_text(last_command_in(diagnostics["decisions"]));
  }
  return text;
}

void cache_status_tool(const ToolCall& call) {
  auto& engine = call.service.engine();
  call.answer(engine.scan_status(call.root),
              [&engine](const ScanStatus& scans) { return cache_status_text(engine, scans); });
}

}  // namespace

std::vector<Tool> cache_tools() {
  return {
      {"read_output",
       "Read more of the output of a test or lint run that failed, without running it again. By default, the last 50 "
       "lines of the last one.",
       {parameter("command", "string", "The command that failed, if it was not the last."),
        parameter("head", "integer", "This many first lines, or with a pattern, matches."),
        parameter("tail", "integer", "This many last lines."),
        parameter("pattern", "string", "Only the lines that match this regular expression.")},
       read_output_tool},
      {"cache_status", "Say what the cache has saved, and whether it sees every change.", {}, cache_status_tool},
  };
}

}  // namespace joyride::hosts
