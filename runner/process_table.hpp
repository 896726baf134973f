#pragma once

#include <span>
#include <string>
#include <unordered_map>

#include "runner/tracee.hpp"

namespace joyride::runner {

struct TracedProcess {
  pid_t id = 0;
  std::string program;
  bool is_py_compile = false;
  /// It is a pytest whose flags are all on its command line, or descends from one, as a worker does.
  bool shows_flags_of_pytest = false;
};

/// Which program each thread of a run belongs to.
class ProcessTable {
 public:
  const TracedProcess& of(Tracee tracee) { return entry_of(tracee); }
  void note_program(Tracee tracee, std::span<const std::string> argv);

 private:
  TracedProcess& entry_of(Tracee tracee);

  std::unordered_map<pid_t, TracedProcess> processes_;
  std::unordered_map<pid_t, TracedProcess*> by_thread_;
};

}  // namespace joyride::runner
