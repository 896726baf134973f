#include <filesystem>

#include "hosts/cli/stdio_server.hpp"
#include "hosts/cli/subcommands.hpp"
#include "hosts/json/config_codec.hpp"

namespace joyride::hosts {
namespace {

struct ServeOptions {
  std::string root = ".";
  std::string config;
};

void serve(const ServeOptions& options) {
  Engine engine(read_config(options.config));
  Service service(engine, std::filesystem::canonical(options.root));
  serve_stdio(engine, [&](const std::string& method, const Json& params, const Json& /*id*/, const Caller& caller) {
    service.call(method, params, caller);
  });
}

}  // namespace

void add_serve(CLI::App& app) {
  const auto options = std::make_shared<ServeOptions>();
  auto* command = app.add_subcommand("serve", "Speak JSON-RPC on stdin and stdout, one message a line");
  command->footer(R"(Example: echo '{"id": 1, "method": "report.health"}' | joyride serve --root .)");
  command->add_option("--root", options->root, "The default workspace")->check(CLI::ExistingDirectory);
  command->add_option("--config", options->config, "A JSON file of settings");
  command->callback([options] { serve(*options); });
}

}  // namespace joyride::hosts
