#include "runner/invocation.hpp"

#include <cstdlib>

#include "joyride/error.hpp"

namespace joyride::runner {

std::optional<std::string> variable(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr && *value != '\0' ? std::optional<std::string>(value) : std::nullopt;
}

Invocation parse_invocation(std::span<char*> arguments) {
  Invocation invocation{.socket = variable("JOYRIDE_SOCKET").value_or(""),
                        .task = variable("JOYRIDE_TASK").value_or(""),
                        .shell = variable("JOYRIDE_SHELL").value_or("bash")};
  while (!arguments.empty() && !invocation.runs_one_command) {
    const std::string option = arguments[0];
    std::size_t used = 1;
    const auto value = [&] {
      if (used == arguments.size()) {
        throw Error(option + " needs a value");
      }
      return arguments[used++];
    };
    if (option == "--socket") {
      invocation.socket = value();
    } else if (option == "--task") {
      invocation.task = value();
    } else if (option == "--shell") {
      invocation.shell = value();
    } else if (option == "--line") {
      invocation.line = value();
    } else if (option == "--repeated") {
      invocation.repeated = true;
    } else if (option == "--announcer") {
      invocation.announcer = std::atoi(value());
    } else if (option == "--at") {
      invocation.script_name = value();
      invocation.line_number = std::atoi(value());
    } else if (option == "--run") {
      invocation.runs_one_command = true;
    } else {
      break;
    }
    arguments = arguments.subspan(used);
  }
  invocation.words.assign(arguments.begin(), arguments.end());
  if (invocation.runs_one_command && invocation.words.empty()) {
    throw Error("--run needs a command");
  }
  return invocation;
}

}  // namespace joyride::runner
