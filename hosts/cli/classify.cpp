#include <iostream>

#include "hosts/cli/subcommands.hpp"
#include "hosts/json/config_codec.hpp"
#include "hosts/json/result_codec.hpp"

namespace joyride::hosts {
namespace {

struct ClassifyOptions {
  std::string line;
  std::string config;
  bool json = false;
};

void classify(const ClassifyOptions& options) {
  Engine engine(read_config(options.config));
  const auto found = engine.classify(options.line).get();
  if (options.json) {
    std::cout << to_line(encode(found)) << '\n';
    return;
  }
  std::cout << name_of(found.tier) << ": " << found.message << " (" << code_of(found.reason) << ")\n";
  for (const auto& input : found.depends_on) {
    std::cout << "  depends on " << input << '\n';
  }
}

}  // namespace

void add_classify(CLI::App& app) {
  const auto options = std::make_shared<ClassifyOptions>();
  auto* command = app.add_subcommand("classify", "Say whether a command can be reused, and why");
  command->footer("Example: joyride classify 'git log --oneline -5'");
  command->add_option("command", options->line, "The command line, quoted as one word")->required();
  command->add_option("--config", options->config, "A JSON file of settings");
  command->add_flag("--json", options->json, "Print JSON");
  command->callback([options] { classify(*options); });
}

}  // namespace joyride::hosts
