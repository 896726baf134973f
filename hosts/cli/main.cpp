#include <iostream>

#include "hosts/cli/subcommands.hpp"

int main(int argc, char** argv) try {
  using namespace joyride::hosts;
  using namespace std::literals;
  CLI::App app("JoyRide answers an agent's repeated commands, test runs and searches, when it can prove the answer.",
               "joyride");
  app.set_version_flag("--version", "joyride " JOYRIDE_VERSION);
  app.require_subcommand(1);
  // An agent's words are its own, so the parser must not read options or lists into them.
  auto* const end = argv + argc;
  auto* const dashes = argc > 1 && argv[1] == "session"sv ? std::find(argv, end, "--"sv) : end;
  add_session(app, {std::min(dashes + 1, end), end});
  for (const auto add :
       {add_session_reports, add_doctor, add_glob, add_find, add_grep, add_mcp, add_serve, add_classify, add_replay}) {
    add(app);
  }
  try {
    app.parse(static_cast<int>(dashes - argv), argv);
  } catch (const CLI::RuntimeError& status) {
    return status.get_exit_code();
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : 2;
  }
  return 0;
} catch (const std::exception& error) {
  std::cerr << "joyride: " << error.what() << '\n';
  return 2;
}
