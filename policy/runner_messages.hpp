#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "policy/cause.hpp"
#include "policy/path_fact.hpp"

// One connection between joyride-sh and the engine serves one command:
//   engine: runner_greeting;  runner: RunRequest;  engine: RunAdvice;
//   and after a recorded run, runner: RunReport;  engine: an empty frame, once the report has taken effect.
namespace joyride::policy {

/// Shows at once that the engine is alive and speaks this version.
inline constexpr std::string_view runner_greeting = "joyride 1";

struct RunRequest {
  std::string task;
  std::string line;  ///< names the shell line that the command is part of
  std::vector<std::string> argv;
  std::string cwd;
  std::vector<std::string> environment;  ///< NAME=VALUE
  std::string context;                   ///< all else that the command inherits: streams, user, umask, limits
  std::string view;                      ///< its workspace::filesystem_view()
  bool on_terminal = false;
  std::optional<Cause> must_run;  ///< why no earlier run may stand in for this one
  std::optional<Cause> obstacle;  ///< why this run cannot stand in for a later one either
};

/// Tells the C library's `fstat` from a lookup by what a filter can see, wherever the library is loaded.
struct FstatSite {
  static constexpr std::uint32_t page = 4096;

  std::uint32_t place_in_page;     ///< of the instruction
  std::uint32_t distance_to_path;  ///< from there to the library's constant empty string
};

struct RunAdvice {
  enum class Action : std::uint8_t {
    run,      ///< the engine has no use for the result
    capture,  ///< run, and report the output
    trace,    ///< run, and report the output and a proof
    replay,   ///< do not run
  };

  Action action = Action::run;
  std::string workspace;
  std::size_t output_limit = 0;
  std::string out;
  std::string err;
  bool is_check = false;
  /// Of the run that is replayed.
  std::chrono::nanoseconds age{};
  std::optional<FstatSite> fstat_site;
};

/// Why a run cannot be reused.
struct Obstacle {
  enum class Outlook : std::uint8_t {
    passing,    ///< the next run may well be free of it
    lasting,    ///< it comes from what the command does
    permanent,  ///< the command must not be traced again
  };

  Cause cause;
  Outlook outlook = Outlook::lasting;
};

struct Trace {
  PathFacts facts;
  Digest inputs;  ///< sums up the workspace files that the run used and did not write
  std::uint64_t calls = 0;
  std::optional<FstatSite> fstat_site;
};

struct RunReport {
  int exit_code = 0;
  bool interrupted = false;  ///< by a signal, or because its reader went away
  bool output_cut = false;   ///< at the output limit
  std::string out;
  std::string err;
  std::chrono::microseconds duration{};
  std::optional<Trace> trace;
  std::optional<Obstacle> obstacle;
};

void fields(auto& archive, Cause& cause) {
  archive(cause.reason, cause.detail);
  if (static_cast<std::size_t>(cause.reason) >= reasons.size()) {
    throw Error("the message has an unknown reason");
  }
}

void fields(auto& archive, RunRequest& request) {
  archive(request.task, request.line, request.argv, request.cwd, request.environment, request.context, request.view,
          request.on_terminal, request.must_run, request.obstacle);
}

void fields(auto& archive, RunAdvice& advice) {
  archive(advice.action, advice.workspace, advice.output_limit, advice.out, advice.err, advice.is_check, advice.age,
          advice.fstat_site);
}

void fields(auto& archive, Obstacle& obstacle) {
  archive(obstacle.cause, obstacle.outlook);
}

void fields(auto& archive, Trace& trace) {
  archive(trace.facts, trace.inputs, trace.calls, trace.fstat_site);
}

void fields(auto& archive, RunReport& report) {
  archive(report.exit_code, report.interrupted, report.output_cut, report.out, report.err, report.duration,
          report.trace, report.obstacle);
}

}  // namespace joyride::policy
