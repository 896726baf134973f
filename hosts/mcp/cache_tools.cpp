#include <cmath>

#include "hosts/json/report_text.hpp"
#include "hosts/mcp/tool.hpp"
#include "hosts/session/session_client.hpp"

namespace joyride::hosts {
namespace {

/// The task whose command failed last, if the log still has it.
std::optional<Json> task_that_failed_last(const Json& report) {
  const auto& log = report["decisions"];
  const auto last = std::find_if(log.rbegin(), log.rend(), [](const Json& entry) {
    return entry["reasonCode"] == code_of(Reason::stored_failed_run) ||
           entry["reasonCode"] == code_of(Reason::stored_failure_marker);
  });
  return last == log.rend() ? std::nullopt : std::optional((*last)["task"]);
}

/// The agent's own shell reaches the session's engine, and run_command reaches ours.
Json read_past_run(const std::function<Json()>& read_ours, Json params) {
  try {
    return read_ours();
  } catch (const Error&) {
    const auto session = SessionClient::find();
    if (!session) {
      throw;
    }
    params["task"] = task_that_failed_last(session->call("report.decisions")).value_or("session");
    return session->call("command.readOutput", params);
  }
}

std::string past_run_text(const Json& run) {
  const auto inputs = run["inputs"] == "changed"     ? "Its inputs have changed since: " + decode_text(run["changed"])
                      : run["inputs"] == "unchanged" ? "Its inputs are unchanged"
                                                     : "Its inputs may have changed since";
  return "[A past run of " + decode_text(run["program"]) + ", " +
         std::to_string(std::lround(run["ageMs"].get<double>() / 1000)) + " s ago, with exit status " +
         to_line(run["exitCode"]) + " and " + to_line(run["totalLines"]) + " lines. " + inputs + ".]\n" +
         decode_text(run["text"]) + (run["truncated"] ? "[More lines were left out.]\n" : "");
}

void read_output_tool(const ToolCall& call) {
  Json params{{"task", call.task.name()}};
  for (const auto* name : {"command", "head", "tail", "pattern"}) {
    if (const auto* value = call.arguments.find(name)) {
      params[name] = *value;
    }
  }
  call.service.call("command.readOutput", params, {[params, done = call.done](const std::function<Json()>& take) {
                      done([&] { return past_run_text(read_past_run(take, params)); });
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
