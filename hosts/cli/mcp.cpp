#include <filesystem>

#include "hosts/cli/stdio_server.hpp"
#include "hosts/cli/subcommands.hpp"
#include "hosts/json/config_codec.hpp"
#include "hosts/mcp/mcp_server.hpp"

namespace joyride::hosts {
namespace {

struct McpOptions {
  std::string root = ".";
  std::string config;
  bool allow_run = false;
};

void serve_mcp(const McpOptions& options) {
  auto tools = search_tools();
  std::ranges::move(cache_tools(), std::back_inserter(tools));
  if (options.allow_run) {
    tools.push_back(run_command_tool());
  }
  Engine engine(read_config(options.config));
  McpServer server(engine, std::filesystem::canonical(options.root), std::move(tools), JOYRIDE_VERSION);
  serve_stdio(engine, std::bind_front(&McpServer::dispatch, &server));
}

}  // namespace

void add_mcp(CLI::App& app) {
  const auto options = std::make_shared<McpOptions>();
  auto* command = app.add_subcommand("mcp", "Offer the searches and the cache to an agent, as an MCP server on stdio");
  command->footer("Example: codex mcp add joyride -- joyride mcp");
  command->add_option("--root", options->root, "The workspace, which the tools stay inside")
      ->check(CLI::ExistingDirectory);
  command->add_option("--config", options->config, "A JSON file of settings");
  command->add_flag("--allow-run", options->allow_run, "Also offer run_command, which no sandbox of the agent's holds");
  command->callback([options] { serve_mcp(*options); });
}

}  // namespace joyride::hosts
