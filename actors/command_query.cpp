#include "actors/command_query.hpp"

#include "joyride/limits.hpp"
#include "policy/paths.hpp"
#include "workspace/process_environment.hpp"
#include "workspace/real_path.hpp"

namespace joyride::actors {

std::string folder_in(const std::string& workspace, const std::string& cwd) {
  return workspace::real_folder(policy::join_path(workspace, cwd), "working directory");
}

void require_runnable(const std::string& line) {
  if (line.size() > limits::command_bytes) {
    throw Error("the command is longer than " + std::to_string(limits::command_bytes) + " bytes");
  }
  if (line.find('\0') != std::string::npos) {
    throw Error("the command holds a NUL byte");
  }
}

CommandSetting setting_for(const Command& command, const std::string& workspace) {
  require_runnable(command.line);
  auto environment = command.inherits_env ? workspace::process_environment()
                                          : std::make_shared<policy::Environment>(std::vector<std::string>{});
  if (!command.env.empty()) {
    environment = std::make_shared<policy::Environment>(environment->with(command.env));
  }
  return {folder_in(workspace, command.cwd), std::move(environment)};
}

void ask_about_line(Query& query, const std::string& line, CommandSetting setting, Proving proving) {
  query.command = CommandRequest{line, workspace::process_identity(), proving};
  query.cwd = std::move(setting.cwd);
  query.environment = std::move(setting.environment);
}

}  // namespace joyride::actors
