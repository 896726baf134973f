// The subcommands that ask a running session: status, log, explain and report.
#include <iostream>

#include "hosts/cli/colour.hpp"
#include "hosts/cli/subcommands.hpp"
#include "hosts/json/report_text.hpp"
#include "hosts/session/session_client.hpp"

namespace joyride::hosts {
namespace {

Json ask_session(std::string_view method) {
  return SessionClient::require().call(method);
}

Json logged_decisions() {
  return ask_session("report.decisions")["decisions"];
}

std::string log_text(const Json& decisions) {
  std::string text;
  for (const auto& entry : decisions) {
    auto verdict = entry.value("type", entry["operation"].get<std::string>());
    const auto colour = verdict == "hit" ? Colour::green : Colour::yellow;
    verdict.resize(std::string_view("diagnosticOnly ").size(), ' ');
    const auto subject = entry["subject"].get<std::string>();
    text += (entry["operation"] == "lookup" ? in_colour(verdict, colour) : verdict) + subject +
            (subject.empty() ? "" : ": ") + reason_text(entry) + '\n';
  }
  return text;
}

void add_view(CLI::App& app, const std::string& name, const std::string& help, Json (*fetch)(),
              std::string (*describe)(const Json&)) {
  auto* command = app.add_subcommand(name, help);
  command->footer("Example, inside a session: joyride " + name);
  const auto* json = command->add_flag("--json")->description("Print JSON");
  command->callback([=] {
    const auto facts = fetch();
    std::cout << (*json ? to_line(facts) + '\n' : describe(facts));
  });
}

}  // namespace

void add_session_reports(CLI::App& app) {
  add_view(
      app, "status", "Say what the session has saved", [] { return ask_session("report.diagnostics"); }, status_text);
  add_view(app, "log", "List the session's last 128 decisions", logged_decisions, log_text);
  add_view(
      app, "explain", "Say why the last command was reused, or was not",
      [] { return last_command_in(logged_decisions()); }, explanation_text);

  auto* command = app.add_subcommand("report", "Print a snapshot for a bug report: no commands, paths or output");
  command->footer("Example, inside a session: joyride report > joyride-report.json");
  command->add_flag("--json")->description("Print it on one line");
  command->callback(
      [command] { std::cout << ask_session("report.bug").dump(command->count("--json") > 0 ? -1 : 2) << '\n'; });
}

}  // namespace joyride::hosts
