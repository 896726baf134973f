#pragma once

#include <sys/types.h>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace joyride::runner {

/// Thrown when a run does something that no proof can cover. The text names it.
struct Unprovable {
  std::string what;
};

/// The text of a thread's status file in /proc.
struct TaskStatus {
  std::string text;

  /// Empty if there is no such field.
  std::string operator[](std::string_view field) const;
};

/// A look into one thread of the traced command.
struct Tracee {
  pid_t thread;

  /// These give nothing for a bad address, on which the call itself will fail, and throw if we may not look.
  bool read_memory(std::uint64_t address, void* bytes, std::size_t size) const;
  std::optional<std::string> read_text(std::uint64_t address) const;

  /// The path of an entry of the thread's folder in /proc.
  std::string entry(std::string_view name) const;
  /// The target of such an entry. Empty if there is none.
  std::string link(std::string_view name) const;
  /// What a descriptor, or AT_FDCWD, refers to.
  std::string path_of(int descriptor) const;
  /// The texts in `cmdline` or `environ`.
  std::vector<std::string> texts(std::string_view name) const;
  TaskStatus status() const;
  bool has_signal_in(std::string_view field, int signal) const;
};

}  // namespace joyride::runner
