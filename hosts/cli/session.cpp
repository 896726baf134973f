#include <filesystem>
#include <iostream>

#include "hosts/cli/subcommands.hpp"
#include "hosts/json/config_codec.hpp"
#include "hosts/session/agent_hosts.hpp"
#include "hosts/session/agent_process.hpp"
#include "hosts/session/engine_process.hpp"
#include "joyride/error.hpp"

namespace joyride::hosts {
namespace {

namespace fs = std::filesystem;

struct SessionOptions {
  std::vector<std::string> roots;
  std::string config;
  std::string host;
  std::vector<std::string> agent;
};

/// One command a line, with each word quoted for the shell.
std::string as_shell_lines(const std::vector<std::vector<std::string>>& commands) {
  std::string lines;
  for (const auto& words : commands) {
    for (const auto& word : words) {
      lines += "'" + CLI::detail::find_and_replace(word, "'", R"('\'')") + "' ";
    }
    lines += '\n';
  }
  return lines;
}

void tell_agent_of(const EngineProcess& engine, const Config& config, const SessionOptions& options) {
  ::setenv("JOYRIDE_SOCKET", engine.socket().c_str(), 1);
  if (!config.runners.empty()) {
    ::setenv("JOYRIDE_RUNNERS", as_shell_lines(config.runners).c_str(), 1);
  }
  if (config.shell != Config().shell) {
    ::setenv("JOYRIDE_SHELL", config.shell.c_str(), 1);
  }
  const auto name = options.host.empty() ? fs::path(options.agent.front()).filename().native() : options.host;
  const auto host = std::ranges::find(agent_hosts(), name, &AgentHost::program);
  const auto runner = fs::canonical("/proc/self/exe").replace_filename("joyride-sh");
  if (host != agent_hosts().end()) {
    host->set_up({fs::canonical(runner), engine.folder()});
  }
}

int run_session(SessionOptions options) {
  const auto config = read_config(options.config);
  options.roots.resize(std::max<std::size_t>(options.roots.size(), 1), ".");
  for (auto& root : options.roots) {
    root = fs::canonical(root);
  }
  const EngineProcess engine(config, options.roots);
  try {
    if (!engine.socket().empty()) {
      tell_agent_of(engine, config, options);
    }
  } catch (const std::exception& error) {
    std::cerr << "joyride: nothing will be reused: " << error.what() << '\n';
  }
  return run_agent(options.agent);
}

}  // namespace

void add_session(CLI::App& app, const std::vector<std::string>& agent) {
  const auto options = std::make_shared<SessionOptions>();
  auto* command = app.add_subcommand("session", "Run an agent, with the cache on for as long as it lives");
  command->footer("The agent and its arguments follow --.\nExample: joyride session -- claude");
  std::vector<std::string> hosts;
  std::ranges::transform(agent_hosts(), std::back_inserter(hosts), [](auto host) { return std::string(host.program); });
  command->add_option("--root", options->roots, "A workspace; the current directory by default. May be repeated")
      ->check(CLI::ExistingDirectory)
      ->allow_extra_args(false);
  command->add_option("--config", options->config, "A JSON file of settings");
  command->add_option("--host", options->host, "Set up for this host, if the program's name does not tell")
      ->check(CLI::IsMember(hosts));
  command->callback([options, agent] {
    options->agent = agent;
    if (options->agent.empty()) {
      throw Error("name the agent to run: joyride session -- AGENT [ARGUMENT...]");
    }
    exit_like(run_session(*options));
  });
}

}  // namespace joyride::hosts
