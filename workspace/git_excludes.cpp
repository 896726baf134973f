#include "workspace/git_excludes.hpp"

#include <algorithm>
#include <filesystem>
#include <sstream>

#include "policy/paths.hpp"
#include "policy/wildcard.hpp"
#include "policy/words.hpp"

namespace joyride::workspace {
namespace {

using policy::join_path;

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view blanks = " \t\r\n";
  text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
  return text.substr(0, text.find_last_not_of(blanks) + 1);
}

/// Without its quotes, escapes and comment.
std::string config_value(std::string_view text) {
  std::string value;
  std::size_t length = 0;
  bool quoted = false;
  for (std::size_t i = 0; i < text.size() && (quoted || (text[i] != '#' && text[i] != ';')); ++i) {
    if (text[i] == '"') {
      quoted = !quoted;
      continue;
    }
    i += text[i] == '\\' && i + 1 < text.size() ? 1 : 0;
    value += text[i];
    length = quoted || (text[i] != ' ' && text[i] != '\t') ? value.size() : length;
  }
  return value.substr(0, length);
}

/// Follows the settings files in git's order, and keeps the last core.excludesFile.
struct ExcludesSetting {
  const GitEnvironment& environment;
  const ReadText& read;
  std::string git_folder;
  std::string value;

  std::string with_home(const std::string& path) const {
    return path.starts_with("~/") ? environment.home + path.substr(1) : path;
  }

  bool is_condition_met(const std::string& condition, const std::string& file) const {
    auto pattern = with_home(condition.substr(condition.find(':') + 1));
    if (condition.starts_with("onbranch:")) {
      return matches("ref: refs/heads/" + pattern, trimmed(read(git_folder + "/HEAD")));
    }
    if (pattern.starts_with("./")) {
      pattern.replace(0, 1, policy::parent_path(file));
    }
    pattern.insert(0, pattern.starts_with('/') ? "" : "**/");
    return condition.starts_with("gitdir/i:") ? matches(policy::lowered(pattern), policy::lowered(git_folder))
                                              : condition.starts_with("gitdir:") && matches(pattern, git_folder);
  }

  static bool matches(const std::string& pattern, std::string_view text) {
    const auto wildcard = policy::Wildcard::parse(pattern.ends_with('/') ? pattern + "**" : pattern);
    return wildcard && wildcard->matches(text);
  }

  void read_config(const std::string& file, int depth = 0) {
    constexpr int deepest_include = 10;
    const auto text = file.empty() || depth > deepest_include ? "" : read(file);
    std::istringstream lines(text.substr(text.starts_with("\xef\xbb\xbf") ? 3 : 0));
    std::string section;
    std::string subsection;
    for (std::string whole_line; std::getline(lines, whole_line);) {
      auto line = trimmed(whole_line);
      if (line.starts_with('[')) {
        const auto name_end = std::min(line.find_first_of(" \t]"), line.size() - 1);
        const auto end = line[name_end] == ']' ? name_end : line.find("\"]") + 1;
        section = policy::lowered(line.substr(1, name_end - 1));
        subsection = config_value(trimmed(line.substr(name_end, end - name_end)));
        line = line.substr(end + 1);
      }
      const auto equals = line.find('=');
      const auto key = policy::lowered(trimmed(line.substr(0, equals)));
      const auto path = [&] { return with_home(config_value(trimmed(line.substr(equals + 1)))); };
      if (section == "core" && subsection.empty() && key == "excludesfile") {
        value = path();
      } else if (key == "path" &&
                 (section == "include" || (section == "includeif" && is_condition_met(subsection, file)))) {
        read_config(join_path(policy::parent_path(file), path()), depth + 1);
      }
    }
  }
};

}  // namespace

GitEnvironment GitEnvironment::from(const policy::Environment& variables) {
  const auto value_or = [&](std::string_view name, const std::string& otherwise) {
    return variables[name].empty() ? otherwise : std::string(variables[name]);
  };
  GitEnvironment environment{.home = value_or("HOME", "")};
  environment.config_home = value_or("XDG_CONFIG_HOME", environment.home + "/.config");
  environment.global_config = variables.find("GIT_CONFIG_GLOBAL");
  if (const auto off = value_or("GIT_CONFIG_NOSYSTEM", "0"); off == "0" || off == "false") {
    environment.system_config = value_or("GIT_CONFIG_SYSTEM", "/etc/gitconfig");
  }
  return environment;
}

ExcludeFiles find_exclude_files(const std::string& work_tree, const GitEnvironment& environment, const ReadText& read) {
  // In a linked work tree or a submodule, .git is a file that names the git folder.
  constexpr std::string_view pointer_prefix = "gitdir:";
  auto git_folder = join_path(work_tree, ".git");
  auto common_folder = git_folder;
  if (const auto pointer = read(git_folder); pointer.starts_with(pointer_prefix)) {
    const auto named = join_path(work_tree, trimmed(std::string_view(pointer).substr(pointer_prefix.size())));
    git_folder = std::filesystem::path(named).lexically_normal();
    common_folder = join_path(git_folder, trimmed(read(git_folder + "/commondir")));
  }
  ExcludesSetting setting{environment, read, git_folder, environment.config_home + "/git/ignore"};
  setting.read_config(environment.system_config);
  setting.read_config(environment.global_config ? "" : environment.config_home + "/git/config");
  setting.read_config(environment.global_config.value_or(environment.home + "/.gitconfig"));
  setting.read_config(common_folder + "/config");
  return {common_folder + "/info/exclude", setting.value.empty() ? "" : join_path(work_tree, setting.value)};
}

}  // namespace joyride::workspace
