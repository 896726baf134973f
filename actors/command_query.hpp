#pragma once

#include "actors/core.hpp"

namespace joyride::actors {

/// Where and with what a command runs.
struct CommandSetting {
  std::string cwd;
  std::shared_ptr<const policy::Environment> environment;
};

/// Throws Error for a line that no shell could be given.
void require_runnable(const std::string& line);

/// Throws Error for such a line too, and for a directory that is missing.
CommandSetting setting_for(const Command& command, const std::string& workspace);

/// Makes the query ask about a whole line, as this process would run it.
void ask_about_line(Query& query, const std::string& line, CommandSetting setting, Proving proving = Proving::none);

/// The canonical form of a directory that is named from the workspace.
std::string folder_in(const std::string& workspace, const std::string& cwd);

}  // namespace joyride::actors
