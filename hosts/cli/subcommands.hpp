#pragma once

#include <CLI/CLI.hpp>

// Each adds one subcommand. It throws Error for bad input, and CLI::RuntimeError to exit with another status than 0.
namespace joyride::hosts {

void add_classify(CLI::App& app);
void add_find(CLI::App& app);
void add_glob(CLI::App& app);
void add_grep(CLI::App& app);
void add_doctor(CLI::App& app);
void add_mcp(CLI::App& app);
void add_replay(CLI::App& app);
void add_serve(CLI::App& app);
void add_session(CLI::App& app, const std::vector<std::string>& agent);
/// status, log, explain and report.
void add_session_reports(CLI::App& app);

}  // namespace joyride::hosts
