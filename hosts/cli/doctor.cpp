#include <fstream>
#include <iostream>

#include "hosts/cli/colour.hpp"
#include "hosts/cli/subcommands.hpp"
#include "hosts/json/temporary_folder.hpp"
#include "hosts/session/session_client.hpp"
#include "joyride/joyride.hpp"

namespace joyride::hosts {
namespace {

struct Diagnosis {
  std::string topic;
  bool works;
  std::string finding;
  std::string advice{};
};

Config doctor_config() {
  Config config;
  config.runners = {{"cat"}};
  config.watch_patience = config.request_deadline = std::chrono::seconds(30);
  return config;
}

Diagnosis examine_settings(Engine& engine) {
  const auto switches = engine.report().get().switches;
  if (!switches.problems.empty()) {
    return {"settings", false, switches.problems.front(), "Correct the variable, or unset it."};
  }
  return {"settings", switches.mode == Mode::enabled, "the mode is " + std::string(name_of(switches.mode)),
          "Unset JOYRIDE_MODE."};
}

Diagnosis examine_watching(Engine& engine, const std::string& root) {
  engine.begin_task(TaskId("watching"), {root}).get();
  const auto workspaces = engine.report().get().workspaces;
  if (workspaces.empty()) {
    return {"watching", false, "nothing is watched while the cache is off", "Correct the settings first."};
  }
  const auto& [folder, watched, obstacle] = workspaces.front();
  const auto mentions = [&text = obstacle](const char* words) { return text.find(words) != std::string::npos; };
  return {"watching", watched, watched ? "every change under " + folder + " is seen" : obstacle,
          mentions("inotify watches")    ? "Raise the limit: sudo sysctl fs.inotify.max_user_watches=1048576"
          : mentions("inotify instance") ? "Raise the limit: sudo sysctl fs.inotify.max_user_instances=1024"
                                         : "Work on a local filesystem that you can read. Until then, git commands "
                                           "always run and searches always walk."};
}

/// Really traces a command, and sees whether its second run is a hit.
Diagnosis examine_tracing(Engine& engine) {
  const TemporaryFolder folder;
  std::ofstream(folder.path() + "/input") << "text\n";
  const Command command{TaskId("tracing"), "cat input"};
  engine.begin_task(command.task, {folder.path()}).get();
  const auto first = engine.execute(command).get().decisions.front();
  const bool works = engine.execute(command).get().decisions.front().type == DecisionType::hit;
  return {"tracing", works, works ? "a traced run was reused" : explain(first),
          "Tracing needs joyride-sh beside joyride, Linux 5.19 or later, and a sandbox that allows ptrace and a "
          "seccomp listener. Until then, tests and linters always run."};
}

Diagnosis examine_session() {
  if (std::getenv("JOYRIDE_SOCKET") == nullptr) {
    return {"session", true, "there is none here; `joyride session -- AGENT` starts one"};
  }
  const bool answers = SessionClient::find().has_value();
  return {"session", answers, answers ? "its engine answers" : "its engine does not answer",
          "Start the session again. If a sandbox denies its socket, use `joyride mcp` for searches."};
}

void run_doctor(const std::string& root, bool json) {
  Engine engine(doctor_config());
  const std::vector diagnoses{examine_settings(engine), examine_watching(engine, root), examine_tracing(engine),
                              examine_session()};
  Json findings;
  for (const auto& [topic, works, finding, advice] : diagnoses) {
    findings[topic] = {{"works", works}, {"finding", finding}, {"advice", works ? "" : advice}};
    if (!json) {
      std::cout << (works ? in_colour("ok  ", Colour::green) : in_colour("FAIL", Colour::red)) << ' ' << topic << ": "
                << finding << '\n'
                << (works ? "" : "     " + advice + '\n');
    }
  }
  if (json) {
    std::cout << to_line(findings) << '\n';
  }
  if (!std::ranges::all_of(diagnoses, &Diagnosis::works)) {
    throw CLI::RuntimeError(1);
  }
}

}  // namespace

void add_doctor(CLI::App& app) {
  const auto root = std::make_shared<std::string>(".");
  auto* command = app.add_subcommand("doctor", "Say whether watching and tracing work here, and what to do if not");
  command->footer("Example: joyride doctor --root ~/project");
  command->add_option("--root", *root, "The workspace to try")->check(CLI::ExistingDirectory);
  const auto* json = command->add_flag("--json")->description("Print JSON");
  command->callback([root, json] { run_doctor(*root, static_cast<bool>(*json)); });
}

}  // namespace joyride::hosts
