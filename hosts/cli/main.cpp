#include <iostream>

#include "hosts/cli/subcommands.hpp"

int main(int argc, char** argv) try {
  using namespace joyride::hosts;
  CLI::App app("JoyRide answers an agent's repeated commands, test runs and searches, when it can prove the answer.",
               "joyride");
  app.set_version_flag("--version", "joyride " JOYRIDE_VERSION);
  app.require_subcommand(1);
  for (const auto add : {add_serve, add_classify, add_replay, add_glob, add_find, add_grep}) {
    add(app);
  }
  try {
    app.parse(argc, argv);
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
