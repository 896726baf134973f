// The tracer's handling of ptrace stops.
#include <sys/ioctl.h>
#include <sys/ptrace.h>
#include <sys/wait.h>

#include <algorithm>

#include "policy/hidden_flags.hpp"
#include "policy/paths.hpp"
#include "runner/tracer.hpp"

namespace joyride::runner {

bool Tracer::seize(pid_t child) {
  constexpr long options =
      PTRACE_O_TRACEFORK | PTRACE_O_TRACEVFORK | PTRACE_O_TRACECLONE | PTRACE_O_TRACEEXEC | PTRACE_O_TRACESYSGOOD;
  return ::ptrace(PTRACE_SEIZE, child, 0, options) == 0;
}

void Tracer::on_status(pid_t thread, int status) {
  const std::scoped_lock lock(mutex_);
  if (!WIFSTOPPED(status)) {
    interruptions_.forget(thread);
    return let_go(thread, 0);
  }
  seen_.insert(thread);
  seized_.insert(thread);
  if (interruptions_.follow_write(thread, status)) {
    return;
  }
  const int event = status >> 16;
  const int signal = event == 0 ? WSTOPSIG(status) : 0;
  unsigned long other = 0;
  if (event == 0) {
    interruptions_.repair(thread);
  } else if (event != PTRACE_EVENT_STOP && ::ptrace(PTRACE_GETEVENTMSG, thread, 0, &other) == 0) {
    const auto other_thread = static_cast<pid_t>(other);
    if (event == PTRACE_EVENT_EXEC) {
      // A thread that executes a program takes over the id of its process.
      seized_.erase(other_thread);
      seized_.insert(thread);
      check_new_program({thread});
    } else if (seen_.insert(other_thread).second) {
      seized_.insert(other_thread);
    }
  }
  if (debug_requests_.contains(thread)) {
    let_go(thread, signal);
  } else if (event == PTRACE_EVENT_STOP && WSTOPSIG(status) != SIGTRAP) {
    ::ptrace(PTRACE_LISTEN, thread, 0, 0);
  } else if (!interruptions_.resume_write(thread, signal)) {
    ::ptrace(PTRACE_CONT, thread, 0, signal);
  }
}

void Tracer::check_new_program(Tracee tracee) {
  if (finished_) {
    return;
  }
  const auto argv = tracee.texts("cmdline");
  if (auto cause = policy::refused_in_process(argv, tracee.texts("environ"))) {
    object(std::move(*cause));
  }
  try {
    processes_.note_program(tracee, argv);
    sweeps_.note_program(tracee, argv);
  } catch (const Unprovable& input) {
    object({Reason::unprovable_input, input.what});
  }
}

// A thread can have only one tracer, and LeakSanitizer and debuggers need to be it.
bool Tracer::make_way_for_debugger(const Call& call, std::uint64_t id) {
  const auto request = call.data.args[0];
  if (request != PTRACE_TRACEME && request != PTRACE_ATTACH && request != PTRACE_SEIZE) {
    return false;
  }
  const pid_t target = request == PTRACE_TRACEME ? call.tracee.thread : call.number_at(1);
  require_own(target);
  return !released_.contains(target) &&
         debug_requests_.try_emplace(target, DebugRequest{id, request == PTRACE_TRACEME}).second;
}

void Tracer::stop_debuggees() {
  const std::scoped_lock lock(mutex_);
  for (auto next = debug_requests_.begin(); next != debug_requests_.end();) {
    auto& [thread, request] = *next++;
    if (std::exchange(request.interrupted, true)) {
      continue;
    }
    if (::ptrace(PTRACE_INTERRUPT, thread, 0, 0) != 0) {
      let_go(thread, 0);
    } else if (request.by_itself) {
      // It cannot stop while its call is held up, so it has to make the call again afterwards.
      seccomp_notif_resp answer{.id = request.call, .error = restart_always};
      ::ioctl(listener_.get(), SECCOMP_IOCTL_NOTIF_SEND, &answer);
    }
  }
}

void Tracer::let_go(pid_t thread, int signal) {
  seized_.erase(thread);
  if (const auto request = debug_requests_.extract(thread)) {
    ::ptrace(PTRACE_DETACH, thread, 0, signal);
    released_.insert(thread);
    seccomp_notif_resp answer{.id = request.mapped().call, .flags = SECCOMP_USER_NOTIF_FLAG_CONTINUE};
    ::ioctl(listener_.get(), SECCOMP_IOCTL_NOTIF_SEND, &answer);
  }
}

std::string Tracer::survivor() {
  const std::scoped_lock lock(mutex_);
  if (!seized_.empty()) {
    const auto argv = Tracee{*seized_.begin()}.texts("cmdline");
    return argv.empty() ? "a process" : std::string(policy::file_name(argv[0]));
  }
  return !released_.empty() && is_needed() ? "a process" : "";
}

void Tracer::kill_all() {
  const std::scoped_lock lock(mutex_);
  for (const auto thread : seized_) {
    ::kill(thread, SIGKILL);
  }
}

}  // namespace joyride::runner
