#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "policy/digest.hpp"

namespace joyride::policy {

/// The variables that a command runs with.
class Environment {
 public:
  /// Takes NAME=value texts.
  explicit Environment(std::vector<std::string> assignments);

  /// Throws Error for a name or value that no process could be given.
  Environment with(const std::map<std::string, std::string>& overlay) const;

  std::optional<std::string_view> find(std::string_view name) const;
  /// Empty if it is not set.
  std::string_view operator[](std::string_view name) const { return find(name).value_or(""); }
  const std::vector<std::string>& assignments() const { return assignments_; }

  /// Covers every variable but the few that differ from shell to shell and mean nothing to a command.
  const Digest& digest() const { return digest_; }

  /// A variable that loads code into every program, or changes how all of them read their arguments.
  const std::optional<std::string>& injecting_variable() const { return injecting_variable_; }

  /// A variable through which the shell could do more with a line than run the program that it names.
  const std::optional<std::string>& shell_hook() const { return shell_hook_; }

 private:
  std::vector<std::string> assignments_;
  Digest digest_;
  std::optional<std::string> injecting_variable_;
  std::optional<std::string> shell_hook_;
};

constexpr std::string_view variable_name(std::string_view assignment) {
  return assignment.substr(0, assignment.find('='));
}

}  // namespace joyride::policy
