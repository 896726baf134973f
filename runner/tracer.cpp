// The tracer's answers to filtered calls. Its handling of ptrace stops is in tracer_stops.cpp.
#include "runner/tracer.hpp"

#include <linux/audit.h>
#include <poll.h>
#include <sys/ioctl.h>

#include <algorithm>
#include <csignal>
#include <filesystem>

#include "policy/paths.hpp"
#include "policy/words.hpp"
#include "runner/untraced_status.hpp"

namespace joyride::runner {
namespace {

policy::TempFolder temp_folder() {
  std::error_code missing;
  return {std::filesystem::canonical(std::filesystem::temp_directory_path(missing), missing), ::getuid()};
}

bool is_node(Tracee tracee) {
  return policy::lists("node nodejs", policy::file_name(tracee.link("exe")));
}

}  // namespace

Tracer::Tracer(pid_t child, workspace::Descriptor listener, const std::string& workspace,
               std::vector<std::string> output_pipes)
    : listener_(std::move(listener)),
      workspace_(workspace),
      stdin_(Tracee{::getpid()}.path_of(STDIN_FILENO)),
      output_pipes_(std::move(output_pipes)),
      seen_{child},
      seized_{child},
      log_(workspace, temp_folder(), processes_, [this](pid_t process) { return seen_.contains(process); }) {
  // The command can tell where it is without naming the path.
  if (auto* folder = log_.resolve({child}, Tracee{child}.path_of(AT_FDCWD), policy::Links::follow)) {
    log_.note_use({child}, *folder, Use::kind);
  }
  std::thread([this] { answer_calls(); }).detach();
}

void Tracer::answer_calls() {
  while (true) {
    seccomp_notif call{};
    if (::ioctl(listener_.get(), SECCOMP_IOCTL_NOTIF_RECV, &call) != 0) {
      if (!is_needed()) {
        return;
      }
      continue;
    }
    seccomp_notif_resp answer{.id = call.id, .flags = SECCOMP_USER_NOTIF_FLAG_CONTINUE};
    if (record(call, answer)) {
      ::ioctl(listener_.get(), SECCOMP_IOCTL_NOTIF_SEND, &answer);
    } else {
      // The other thread may have to act, and this is what it waits for.
      ::kill(::getpid(), SIGCHLD);
    }
  }
}

bool Tracer::record(const seccomp_notif& call, seccomp_notif_resp& answer) {
  const std::scoped_lock lock(mutex_);
  const Tracee tracee{static_cast<pid_t>(call.pid)};
  const auto* row = std::ranges::find(call_table, call.data.nr, &CallRow::number);
  ++calls_;
  try {
    if (interruptions_.note_call(tracee.thread, call.data)) {
      seen_.insert(tracee.thread);
    }
    if (call.data.arch != AUDIT_ARCH_X86_64 || row == call_table.end()) {
      throw Unprovable{"the unknown system call " + std::to_string(call.data.nr)};
    }
    const Call known{tracee, *row, call.data};
    if (row->effect == Effect::debug) {
      return !make_way_for_debugger(known, call.id);
    }
    if (row->number == SYS_newfstatat) {
      fstat_.consider(known);
    }
    if (answer_with_untraced_status(listener_, call.id, known)) {
      return false;
    }
    if (row->effect == Effect::io_uring && is_node(tracee)) {
      // Node asks whether or not it will use the ring, and does without.
      answer = {.id = call.id, .error = -ENOSYS};
    } else if (row->effect == Effect::stop_blocking) {
      if (would_unblock_output_of_node(known)) {
        answer = {.id = call.id};
      }
    } else if (!finished_) {
      record_effect(known);
    }
  } catch (const NeedsPlainRun& need) {
    need_for_plain_run_ = need.what;
    return false;
  } catch (const Unprovable& input) {
    object({Reason::unprovable_input, input.what});
  } catch (const std::exception& failure) {
    object({Reason::not_traced, failure.what()});
  }
  return true;
}

// Node would then drop at its exit what the pipe has not taken, and what it writes to a file it never drops.
bool Tracer::would_unblock_output_of_node(const Call& call) const {
  int unblocks = 0;
  return is_node(call.tracee) && std::ranges::count(output_pipes_, call.tracee.path_of(call.number_at(0))) > 0 &&
         call.tracee.read_memory(call.data.args[2], &unblocks, sizeof unblocks) && unblocks != 0;
}

void Tracer::record_effect(const Call& call) {
  switch (call.row.effect) {
    case Effect::new_socket:
    case Effect::bind:
    case Effect::listen:
    case Effect::connect:
    case Effect::send_to:
    case Effect::send_message:
      return sockets_.record(call);
    case Effect::read:
      if (call.tracee.path_of(STDIN_FILENO) == stdin_) {
        throw Unprovable{"its standard input"};
      }
      return;
    case Effect::signal:
      if (const int target = call.number_at(0); target != 0) {
        require_own(std::abs(target));
      }
      return;
    case Effect::filter_calls:
      // Without a filter, the call only asks whether the flag is known.
      if (call.number_at(0) == SECCOMP_SET_MODE_FILTER && call.data.args[2] != 0 &&
          (call.number_at(1) & SECCOMP_FILTER_FLAG_NEW_LISTENER) != 0) {
        throw NeedsPlainRun{"it listens to system calls itself"};
      }
      return;
    case Effect::io_uring:
      throw Unprovable{"io_uring"};
    case Effect::unprovable:
      throw Unprovable{"the system call " + std::string(call.row.name)};
    case Effect::execute:
      FileCalls::check_privileges(call);
      [[fallthrough]];
    default:
      files_.record(call);
  }
}

void Tracer::require_own(pid_t process) const {
  if (!seen_.contains(process)) {
    throw Unprovable{"the process " + std::to_string(process) + ", which it did not start"};
  }
}

void Tracer::object(policy::Cause cause) {
  if (!obstacle_) {
    obstacle_ = {std::move(cause)};
  }
}

bool Tracer::is_needed() const {
  pollfd state{listener_.get()};
  return ::poll(&state, 1, 0) <= 0 || (state.revents & POLLHUP) == 0;
}

std::optional<std::string> Tracer::need_for_plain_run() {
  const std::scoped_lock lock(mutex_);
  return need_for_plain_run_;
}

BuiltProof Tracer::finish() {
  const std::scoped_lock lock(mutex_);
  finished_ = true;
  auto built = build_proof(log_.finish(), workspace_);
  built.trace.calls = calls_;
  built.trace.fstat_site = fstat_.site();
  if (obstacle_) {
    built.obstacle = obstacle_;
  }
  return built;
}

}  // namespace joyride::runner
