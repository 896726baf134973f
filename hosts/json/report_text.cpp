#include "hosts/json/report_text.hpp"

#include <iomanip>
#include <sstream>

namespace joyride::hosts {

std::string reason_text(const Json& decision) {
  return decision["reasonMessage"].get<std::string>() + " (" + decision["reasonCode"].get<std::string>() + ")";
}

std::string status_text(const Json& diagnostics) {
  const auto& health = diagnostics["health"];
  const auto& usage = diagnostics["usage"];
  std::ostringstream text;
  text << std::fixed << std::setprecision(2) << health["hits"] << " of " << health["lookups"]
       << " lookups hit. They saved " << health["timeSavedMs"].get<double>() / 1000 << " s, and the cache spent "
       << health["timeSpentMs"].get<double>() / 1000 << " s.\n"
       << "Entries: " << usage["entries"] << ", in " << usage["bytes"].get<double>() / (1 << 20)
       << " MiB. Mode: " << diagnostics["config"]["mode"].get<std::string>() << ".\n";
  for (const auto& workspace : diagnostics["workspaces"]) {
    text << (workspace["watched"] ? "Watching " : "Not watching ") << workspace["root"].get<std::string>()
         << (workspace["watched"] ? "" : ": ") << workspace["obstacle"].get<std::string>() << '\n';
  }
  for (const auto& problem : health["problems"]) {
    text << "Switched off: " << problem.get<std::string>() << '\n';
  }
  if (health["degraded"]) {
    text << "Reuse is suspended: " << diagnostics["degradedReason"].get<std::string>() << '\n';
  }
  return text.str();
}

Json last_command_in(const Json& decisions) {
  auto last = Json::object();
  for (const auto& entry : decisions) {
    if (entry["operation"] == "lookup") {
      last = {{"lookup", entry}};
    } else if (entry["operation"] == "store" && !last.empty() && entry["subject"] == last["lookup"]["subject"]) {
      last["store"] = entry;
    }
  }
  return last;
}

std::string explanation_text(const Json& last_command) {
  if (last_command.empty()) {
    return "No command has reached the cache yet. Only the commands that it knows do: try `joyride classify`.\n";
  }
  const auto& lookup = last_command["lookup"];
  auto text = lookup["subject"].get<std::string>() + (lookup["canReuse"] ? " was reused: " : " ran: ") +
              reason_text(lookup) + '\n';
  return last_command.contains("store") ? text + "Afterwards: " + reason_text(last_command["store"]) + '\n' : text;
}

}  // namespace joyride::hosts
