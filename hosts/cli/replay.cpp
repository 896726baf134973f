#include <unistd.h>

#include <iostream>
#include <thread>

#include "hosts/cli/endings.hpp"
#include "hosts/cli/subcommands.hpp"
#include "hosts/replay/player.hpp"

namespace joyride::hosts {

void add_replay(CLI::App& app) {
  const auto scripts = std::make_shared<std::vector<std::string>>();
  const auto options = std::make_shared<ReplayOptions>();
  auto* command = app.add_subcommand("replay", "Play a scripted session, and show what was skipped and why");
  command->footer("Example: joyride replay --check examples/edit-loop.jsonl");
  command->add_option("script", *scripts, "Files of JSON lines")->required();
  command->add_option("--root", options->root, "Play in this folder, and not in a temporary one")
      ->check(CLI::ExistingDirectory);
  command->add_flag("--check", options->check, "Do the real work beside every hit, and fail on a difference");
  command->add_flag("--json", options->json, "Print one JSON object for each step");
  command->callback([scripts, options] {
    std::vector<Script> parsed;
    std::ranges::transform(*scripts, std::back_inserter(parsed), read_script);
    const std::stop_source interruption;
    options->stop = interruption.get_token();
    std::thread([interruption, endings = hold_endings()] {
      TEMP_FAILURE_RETRY(::sigwaitinfo(&endings, nullptr));
      interruption.request_stop();
    }).detach();
    bool held = true;
    for (const auto& script : parsed) {
      held = play(script, *options, std::cout) && held;
    }
    if (!held) {
      throw CLI::RuntimeError(1);
    }
  });
}

}  // namespace joyride::hosts
