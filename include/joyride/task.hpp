#pragma once

#include <compare>
#include <cstdint>
#include <string>
#include <utility>

namespace joyride {

/// The host's name for one unit of an agent's work. Tasks never share results.
class TaskId {
 public:
  TaskId() = default;
  explicit TaskId(std::string name) : name_(std::move(name)) {}

  const std::string& name() const { return name_; }
  bool operator==(const TaskId&) const = default;
  bool operator<(const TaskId& other) const { return name_ < other.name_; }

 private:
  std::string name_;
};

/// Counts a task's cancels and flushes, from 1. Work that began in an earlier generation cannot store its result.
enum class Generation : std::uint64_t {};

struct TaskOptions {
  /// If empty, the one that the task has begun in, or else `base`.
  std::string workspace{};
  /// Names what the user has approved so far. A result is reused only under the boundary that it ran under.
  std::string approval_boundary{};
  /// Where a relative `workspace` starts. The current directory if empty.
  std::string base{};
};

}  // namespace joyride
