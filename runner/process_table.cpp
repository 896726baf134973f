#include "runner/process_table.hpp"

#include "policy/runners.hpp"

namespace joyride::runner {

TracedProcess& ProcessTable::entry_of(Tracee tracee) {
  if (const auto known = by_thread_.find(tracee.thread); known != by_thread_.end()) {
    return *known->second;
  }
  const auto status = tracee.status();
  const pid_t id = status.text.empty() ? tracee.thread : std::stoi(status["Tgid"]);
  if (!processes_.contains(id)) {
    const auto parent = processes_.find(std::atoi(status["PPid"].c_str()));
    const bool inherits_flags = parent != processes_.end() && parent->second.shows_flags_of_pytest;
    processes_[id] = {.id = id, .program = tracee.link("exe"), .shows_flags_of_pytest = inherits_flags};
  }
  return *(by_thread_[tracee.thread] = &processes_[id]);
}

void ProcessTable::note_program(Tracee tracee, std::span<const std::string> argv) {
  auto& process = entry_of(tracee);
  process.program = tracee.link("exe");
  process.is_py_compile = policy::tool_run_by(argv) == "py_compile";
  process.shows_flags_of_pytest |= policy::shows_flags_of_pytest(argv);
}

}  // namespace joyride::runner
