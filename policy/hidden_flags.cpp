#include "policy/hidden_flags.hpp"

#include <algorithm>
#include <string>
#include <vector>

#include "policy/environment.hpp"
#include "policy/paths.hpp"
#include "policy/runners.hpp"
#include "policy/words.hpp"

namespace joyride::policy {
namespace {

void append_words(std::vector<std::string>& words, std::string_view text) {
  constexpr std::string_view separators = " \t\r\n\"',[]";
  for (auto start = text.find_first_not_of(separators); start != std::string_view::npos;) {
    const auto end = text.find_first_of(separators, start);
    words.emplace_back(text.substr(start, end - start));
    start = text.find_first_not_of(separators, end);
  }
}

std::optional<Cause> refused_option(std::string_view tool, std::string_view options) {
  std::vector<std::string> argv;
  append_words(argv, tool);
  append_words(argv, options);
  if (const auto file = std::ranges::find_if(argv, [](auto& word) { return word.starts_with('@'); });
      tool == "pytest" && file != argv.end()) {
    return Cause{Reason::not_a_check, "the flags from " + *file};
  }
  return refused_flag(argv);
}

}  // namespace

std::optional<Cause> refused_in_process(std::span<const std::string> argv, std::span<const std::string> environment) {
  auto cause = refused_flag(argv);
  const auto program = argv.empty() ? "" : file_name(argv[0]);
  for (const std::string_view assignment : environment) {
    const auto name = variable_name(assignment);
    const std::string_view tool = name == "PYTEST_ADDOPTS"                           ? "pytest"
                                  : name == "GOFLAGS" && program == "go"             ? "go test"
                                  : name.ends_with("MAKEFLAGS") && program == "make" ? "make test"
                                                                                     : "";
    if (!cause && !tool.empty()) {
      std::string options(assignment.substr(assignment.find('=') + 1));
      // Make leaves out the dash of its first letters.
      if (tool == "make test" && !options.starts_with('-') && !contains(options.substr(0, options.find(' ')), "=")) {
        options.insert(0, "-");
      }
      cause = refused_option(tool, options);
      if (cause) {
        cause->detail.append(" in ").append(name);
      }
    }
  }
  return cause;
}

bool is_pytest_configuration(std::string_view file_name) {
  // With `-c`, it can have any name.
  return file_name.ends_with(".ini") || file_name.ends_with(".toml") || file_name.ends_with(".cfg");
}

std::optional<Cause> refused_addopts(std::string_view configuration) {
  std::string options;
  bool in_value = false;
  while (!configuration.empty()) {
    auto line = configuration.substr(0, configuration.find('\n'));
    configuration.remove_prefix(std::min(configuration.size(), line.size() + 1));
    line = line.substr(0, line.find('#'));
    const auto key_end = line.find_first_of("=:");
    if (key_end != std::string_view::npos && line.substr(0, key_end).find("addopts") != std::string_view::npos) {
      in_value = true;
      line.remove_prefix(key_end + 1);
    } else if (!line.empty() && line.find_first_of(" \t\r\"'-") != 0) {
      // In INI and in TOML, the next key or section starts in the first column.
      in_value = false;
    }
    if (in_value) {
      options.append(line).append(" ");
    }
  }
  return refused_option("pytest", options);
}

bool may_configure_jest(std::string_view path) {
  // With `-c`, it can have any name.
  return path.ends_with(".json") || contains(path, "jest") || contains(path, "config");
}

std::optional<Cause> refused_jest_setting(std::string_view configuration) {
  constexpr std::string_view key = "onlyFailures";
  for (auto at = configuration.find(key); at != std::string_view::npos; at = configuration.find(key, at + 1)) {
    const auto value = configuration.find_first_not_of("\"' :=", at + key.size());
    const bool is_flag = configuration.substr(0, at).ends_with('-');
    if (!is_flag && value != std::string_view::npos && !configuration.substr(value).starts_with("false")) {
      return Cause{Reason::not_a_check, std::string(key)};
    }
  }
  return std::nullopt;
}

}  // namespace joyride::policy
