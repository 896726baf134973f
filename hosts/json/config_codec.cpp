#include "hosts/json/config_codec.hpp"

#include <algorithm>

#include "hosts/json/fields.hpp"
#include "hosts/json/text_file.hpp"
#include "joyride/names.hpp"

namespace joyride::hosts {
namespace {

template <class T>
void read_per_kind(const Json* json, PerKind<T>& values) {
  if (json != nullptr) {
    const Fields fields(*json, "hotExecution taskLocal workspaceIndex verification scratchArtifact");
    for (const auto kind : cache_kinds) {
      fields.read(name_of(kind), values[kind]);
    }
  }
}

Budgets decode_budgets(const Json& json) {
  const Fields fields(
      json,
      "totalBytes perTaskBytes perKindBytes entryBytes artifactBytes artifactCount emergencyTarget contentIndexBytes");
  Budgets budgets;
  fields.read("totalBytes", budgets.total);
  fields.read("perTaskBytes", budgets.per_task);
  fields.read("entryBytes", budgets.per_entry);
  fields.read("artifactBytes", budgets.per_artifact);
  fields.read("artifactCount", budgets.artifact_count);
  fields.read("emergencyTarget", budgets.emergency_target);
  fields.read("contentIndexBytes", budgets.content_index);
  read_per_kind(fields.find("perKindBytes"), budgets.per_kind);
  return budgets;
}

Mode decode_mode(const std::string& name) {
  for (const auto mode : {Mode::enabled, Mode::diagnostics_only, Mode::disabled}) {
    if (name == name_of(mode)) {
      return mode;
    }
  }
  throw Error("\"mode\" must be enabled, diagnostics-only or disabled");
}

}  // namespace

Config decode_config(const Json& json) {
  const Fields fields(json,
                      "mode commandReuse verificationCache searchCache scratchCache budgets ttlMs runners shell "
                      "requestDeadlineMs cleanupDeadlineMs watchPatienceMs");
  Config config;
  config.switches.mode = decode_mode(fields.get<std::string>("mode", "enabled"));
  fields.read("commandReuse", config.switches.command_reuse);
  fields.read("verificationCache", config.switches.verification_cache);
  fields.read("searchCache", config.switches.search_cache);
  fields.read("scratchCache", config.switches.scratch_cache);
  fields.read("runners", config.runners);
  fields.read("shell", config.shell);
  fields.read("requestDeadlineMs", config.request_deadline);
  fields.read("cleanupDeadlineMs", config.cleanup_deadline);
  fields.read("watchPatienceMs", config.watch_patience);
  read_per_kind(fields.find("ttlMs"), config.time_to_live);
  if (const auto* budgets = fields.find("budgets")) {
    config.budgets = decode_budgets(*budgets);
  }
  if (std::ranges::any_of(config.runners, &std::vector<std::string>::empty)) {
    throw Error("each of the \"runners\" needs at least one word");
  }
  return config;
}

Config read_config(const std::string& path) {
  if (path.empty()) {
    return {};
  }
  const auto text = read_text_file(path);
  try {
    return decode_config(parse_json(text));
  } catch (const Error& error) {
    throw Error(path + ": " + error.what());
  }
}

}  // namespace joyride::hosts
