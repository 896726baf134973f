#pragma once

#include <span>

#include "hosts/json/service.hpp"

namespace joyride::hosts {

/// What a method's handler works with. It reads all its parameters before it acts, and then answers once.
struct Call {
  Service& service;
  Engine& engine;
  Fields params;
  const Caller& caller;

  TaskId task() const { return TaskId(params.required("task")); }

  template <class T, class Encode>
  void answer(Pending<T> pending, Encode encoder) const {
    std::move(pending).then([done = caller.done, encoder](Pending<T> ready) {
      done([&]() -> Json { return encoder(std::move(ready).get()); });
    });
  }

  template <class T>
  void answer(Pending<T> pending) const {
    answer(std::move(pending), [](T result) { return encode(std::move(result)); });
  }

  void answer(Pending<void> pending) const {
    std::move(pending).then([done = caller.done](Pending<void> ready) {
      done([&] {
        std::move(ready).get();
        return Json::object();
      });
    });
  }

  template <class Value>
  void answer(Pending<Lookup<Value>> pending) const {
    answer(std::move(pending), [tickets = service.tickets()](Lookup<Value> lookup) {
      Json json{{"decision", encode(decision_of(lookup))}};
      if (auto* hit = std::get_if<Hit<Value>>(&lookup)) {
        json["value"] = encode(std::move(hit->value));
      } else if (auto& ticket = std::get<NoHit<Value>>(lookup).ticket) {
        json["ticket"] = tickets->put(std::move(*ticket));
      }
      return json;
    });
  }
};

struct Method {
  std::string_view name;
  /// With spaces between them.
  std::string_view parameters;
  void (*handle)(const Call&);
};

std::span<const Method> task_methods();
std::span<const Method> command_methods();
std::span<const Method> entry_methods();
std::span<const Method> search_methods();
std::span<const Method> report_methods();

/// All of the above.
const std::vector<Method>& all_methods();

}  // namespace joyride::hosts
