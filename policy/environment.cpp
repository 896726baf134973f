#include "policy/environment.hpp"

#include <algorithm>

#include "joyride/error.hpp"
#include "policy/words.hpp"

namespace joyride::policy {
namespace {

constexpr std::string_view volatile_variables = "_ OLDPWD SHLVL TERM_SESSION_ID WINDOWID";
constexpr std::string_view injecting_variables = "LD_AUDIT LD_DEBUG LD_PRELOAD POSIXLY_CORRECT";
constexpr std::string_view shell_hooks =
    "BASH_ENV BASHOPTS EXECIGNORE SHELLOPTS BASH_FUNC_git%% BASH_FUNC_hostname%% BASH_FUNC_ls%% BASH_FUNC_pwd%% "
    "BASH_FUNC_which%% BASH_FUNC_whoami%%";

}  // namespace

Environment::Environment(std::vector<std::string> assignments) : assignments_(std::move(assignments)) {
  std::ranges::stable_sort(assignments_, {}, variable_name);
  Hasher hasher;
  for (const auto& assignment : assignments_) {
    const auto name = variable_name(assignment);
    if (!lists(volatile_variables, name) && !name.starts_with("JOYRIDE_")) {
      hasher.add(assignment);
    }
    const bool has_value = assignment.size() > name.size() + 1;
    if (has_value && lists(injecting_variables, name)) {
      injecting_variable_ = name;
    }
    if (has_value && lists(shell_hooks, name)) {
      shell_hook_ = name;
    }
  }
  digest_ = hasher.finish();
}

Environment Environment::with(const std::map<std::string, std::string>& overlay) const {
  auto merged = assignments_;
  std::erase_if(merged, [&](const auto& each) { return overlay.contains(std::string(variable_name(each))); });
  for (const auto& [name, value] : overlay) {
    merged.push_back(std::string(name).append("=").append(value));
    if (name.empty() || contains(name, "=") || merged.back().find('\0') != std::string::npos) {
      throw Error("a variable's name cannot be empty or hold '=', and no variable can hold a NUL byte");
    }
  }
  return Environment(std::move(merged));
}

std::optional<std::string_view> Environment::find(std::string_view name) const {
  const auto found = std::ranges::lower_bound(assignments_, name, {}, variable_name);
  if (found == assignments_.end() || variable_name(*found) != name) {
    return std::nullopt;
  }
  return std::string_view(*found).substr(std::min(name.size() + 1, found->size()));
}

}  // namespace joyride::policy
