#pragma once

#include <functional>
#include <string>
#include <vector>

#include "hosts/json/service.hpp"

namespace joyride::hosts {

/// What a tool works with. It reads its arguments, starts its work without blocking, and answers once.
struct ToolCall {
  Service& service;
  const std::string& root;
  const TaskId& task;
  Fields arguments;
  std::stop_token stop;
  /// Takes a function that returns text for a model, or throws Error.
  std::function<void(const std::function<std::string()>&)> done;

  /// `text_of` runs on one of the engine's threads, where it may block.
  template <class T>
  void answer(Pending<T> pending, auto text_of) const {
    std::move(pending).then(
        [finish = done, text_of](Pending<T> ready) { finish([&] { return text_of(std::move(ready).get()); }); });
  }
};

struct ToolParameter {
  std::string name;
  /// Its JSON schema, with a description.
  Json schema;
  bool required = false;
};

struct Tool {
  std::string name;
  std::string description;
  std::vector<ToolParameter> parameters;
  /// Throws Error instead of answering if an argument is bad.
  void (*start)(const ToolCall&);
  bool read_only = true;
};

inline ToolParameter parameter(std::string name, std::string_view type, std::string_view description) {
  Json schema{{"type", type}, {"description", description}};
  if (type == "array") {
    schema["items"] = {{"type", "string"}};
  } else if (type == "integer") {
    schema["minimum"] = 0;
  }
  return {std::move(name), std::move(schema)};
}

inline ToolParameter required_text(std::string name, std::string_view description) {
  auto text = parameter(std::move(name), "string", description);
  text.required = true;
  return text;
}

std::vector<Tool> search_tools();
/// read_output and cache_status.
std::vector<Tool> cache_tools();
Tool run_command_tool();

}  // namespace joyride::hosts
