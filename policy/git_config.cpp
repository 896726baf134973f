#include "policy/git_config.hpp"

#include <algorithm>
#include <cctype>
#include <map>

#include "policy/git_arguments.hpp"
#include "policy/words.hpp"

namespace joyride::policy {
namespace {

bool is_git_false(std::string_view value) {
  return value.empty() || lists("false no off 0", lowered(value));
}

bool is_git_true(std::string_view value) {
  return !is_git_false(value);
}

bool reads_clock_as_date(std::string_view style) {
  return !is_repeatable_date_style(style);
}

bool reads_clock_as_format(std::string_view format) {
  return !is_repeatable_format(format);
}

struct HazardRule {
  /// A `*` stands for any name.
  std::string_view key;
  bool (*applies)(std::string_view value);
  Input input;
  Reason reason;
};

constexpr auto hazard_rules = std::to_array<HazardRule>({
    {"diff.external", is_git_true, Input::diff_drivers, Reason::runs_other_programs},
    {"diff.*.command", is_git_true, Input::diff_drivers, Reason::runs_other_programs},
    {"diff.*.textconv", is_git_true, Input::diff_drivers, Reason::runs_other_programs},
    {"log.showsignature", is_git_true, Input::diff_drivers, Reason::runs_other_programs},
    {"log.diffmerges", [](auto value) { return lists("r remerge", value); }, Input::diff_drivers,
     Reason::runs_other_programs},
    {"core.fsmonitor", is_git_true, Input::git_index, Reason::runs_other_programs},
    {"hook.*.command", is_git_true, Input::tracked_files, Reason::runs_other_programs},
    {"log.date", reads_clock_as_date, Input::diff_drivers, Reason::unprovable_input},
    {"format.pretty", reads_clock_as_format, Input::diff_drivers, Reason::unprovable_input},
    {"pretty.*", reads_clock_as_format, Input::diff_drivers, Reason::unprovable_input},
    {"diff.submodule", [](auto value) { return value != "short"; }, Input::diff_drivers, Reason::unprovable_input},
    {"branch.sort", reads_clock_as_format, Input::git_refs, Reason::unprovable_input},
    // Each of these makes git see files that the change feed would pass over.
    {"diff.autorefreshindex", is_git_false, Input::tracked_files, Reason::unprovable_input},
    {"core.ignorecase", is_git_true, Input::tracked_files, Reason::unprovable_input},
});

/// What the `*` stands for, if the key fits the pattern.
std::optional<std::string_view> match_key(std::string_view pattern, std::string_view key) {
  const auto star = pattern.find('*');
  if (star == std::string_view::npos) {
    return pattern == key ? std::optional(key) : std::nullopt;
  }
  const bool fits = key.size() >= pattern.size() && key.starts_with(pattern.substr(0, star)) &&
                    key.ends_with(pattern.substr(star + 1));
  return fits ? std::optional(key.substr(star, key.size() - pattern.size() + 1)) : std::nullopt;
}

}  // namespace

std::vector<GitSetting> parse_git_settings(std::string_view listing) {
  constexpr std::string_view file_origin = "file:";
  std::vector<GitSetting> settings;
  const auto fields = split(listing, '\0');
  for (std::size_t index = 0; index + 1 < fields.size(); index += 2) {
    const auto origin = fields[index];
    const auto setting = fields[index + 1];
    const auto newline = setting.find('\n');
    settings.push_back({std::string(origin.starts_with(file_origin) ? origin.substr(file_origin.size()) : ""),
                        std::string(setting.substr(0, newline)),
                        std::string(newline == std::string_view::npos ? "true" : setting.substr(newline + 1))});
  }
  return settings;
}

std::vector<Hazard> hazards_in(const std::vector<GitSetting>& settings) {
  std::map<std::string_view, std::string_view> last_values;
  for (const auto& setting : settings) {
    last_values[setting.key] = setting.value;
  }
  std::vector<Hazard> hazards;
  for (const auto& [key, value] : last_values) {
    for (const auto& rule : hazard_rules) {
      if (match_key(rule.key, key) && rule.applies(value)) {
        hazards.push_back({rule.input, {rule.reason, "git's setting " + std::string(key)}});
      }
    }
  }
  return hazards;
}

std::vector<std::string> filter_drivers(const std::vector<GitSetting>& settings) {
  std::vector<std::string> names;
  for (const auto& setting : settings) {
    for (const auto* pattern : {"filter.*.clean", "filter.*.process"}) {
      if (const auto name = match_key(pattern, setting.key)) {
        names.emplace_back(*name);
      }
    }
  }
  return names;
}

std::optional<Cause> git_variable_obstacle(const Environment& environment) {
  constexpr std::string_view harmless =
      "GIT_ALLOW_PROTOCOL GIT_ASKPASS GIT_ATTR_NOSYSTEM GIT_CEILING_DIRECTORIES GIT_DEFAULT_HASH GIT_DIFF_OPTS "
      "GIT_DISCOVERY_ACROSS_FILESYSTEM GIT_EDITOR GIT_FLUSH GIT_LITERAL_PATHSPECS GIT_MERGE_AUTOEDIT "
      "GIT_NO_REPLACE_OBJECTS GIT_OPTIONAL_LOCKS GIT_PAGER GIT_PREFIX GIT_SEQUENCE_EDITOR GIT_TEMPLATE_DIR "
      "GIT_TERMINAL_PROMPT";
  // Git reads these only when it commits or connects, or `git config` reveals their effect, or they are not git's.
  constexpr auto harmless_prefixes = std::to_array<std::string_view>(
      {"GIT_AUTHOR_", "GIT_BRANCH", "GIT_COMMIT", "GIT_CONFIG_", "GIT_HTTP_", "GIT_LFS_", "GIT_PROXY_", "GIT_PS1_",
       "GIT_SSH", "GIT_SSL_", "GIT_URL", "GIT_USER"});
  for (const auto& assignment : environment.assignments()) {
    const auto name = variable_name(assignment);
    if (name.starts_with("GIT_") && !lists(harmless, name) &&
        std::ranges::none_of(harmless_prefixes, [&](auto prefix) { return name.starts_with(prefix); })) {
      return Cause{name == "GIT_EXTERNAL_DIFF" ? Reason::runs_other_programs : Reason::unprovable_input,
                   "the variable " + std::string(name)};
    }
  }
  return std::nullopt;
}

Digest git_config_digest(const Environment& environment) {
  Hasher hasher;
  for (const auto& assignment : environment.assignments()) {
    if (assignment.starts_with("GIT_") || lists("HOME XDG_CONFIG_HOME SUDO_UID", variable_name(assignment))) {
      hasher.add(assignment);
    }
  }
  return hasher.finish();
}

}  // namespace joyride::policy
