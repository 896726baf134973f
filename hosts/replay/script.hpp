#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "hosts/json/json.hpp"

namespace joyride::hosts {

struct Step;

struct RequestStep {
  std::string method;
  Json params;
  /// The reason codes of its decisions, in order. Empty if any will do.
  std::vector<std::string> expected;
  /// What later steps call its ticket.
  std::string ticket_name;
};

struct EditStep {
  enum class Action { write, append, remove };

  Action action;
  std::string path;
  std::string content;
};

/// Another process changes the workspace, and the cache is not told.
struct ShellStep {
  std::string line;
};

struct SayStep {
  std::string text;
};

struct ParallelStep {
  std::vector<std::vector<Step>> lanes;
};

struct Step {
  std::size_t line;
  std::variant<RequestStep, EditStep, ShellStep, SayStep, ParallelStep> action;
};

struct Script {
  std::string path;
  Config config{};
  std::vector<Step> steps{};

  /// `path:line: `
  std::string place(std::size_t line) const { return path + ":" + std::to_string(line) + ": "; }
};

/// Reads all of it before any step runs. Throws an Error that names the line.
Script read_script(const std::string& path);

}  // namespace joyride::hosts
