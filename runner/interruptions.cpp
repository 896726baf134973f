#include "runner/interruptions.hpp"

#include <sys/ioctl.h>
#include <sys/ptrace.h>
#include <sys/wait.h>

#include <algorithm>
#include <csignal>

#include "runner/file_calls.hpp"

namespace joyride::runner {

void Interruptions::forget(pid_t thread) {
  last_calls_.erase(thread);
  writes_.erase(thread);
}

#ifdef __x86_64__

namespace {

constexpr int restart_if_handler_agrees = -512;
constexpr int restart_if_no_handler = -514;

bool can_block_by_itself(const Call& call) {
  try {
    return call.row.effect == Effect::connect || FileCalls::opens_something_slow(call);
  } catch (const Unprovable&) {
    return false;
  }
}

/// Only the signals that come unasked and are ignored by default. SIGPIPE, for one, comes from the write itself.
bool is_ignored(Tracee tracee, int signal) {
  return (signal == SIGCHLD || signal == SIGURG || signal == SIGWINCH) && !tracee.has_signal_in("SigCgt", signal);
}

}  // namespace

void Interruptions::repair(pid_t thread) {
  user_regs_struct registers{};
  if (::ptrace(PTRACE_GETREGS, thread, 0, &registers) != 0) {
    return;
  }
  const auto number = static_cast<int>(registers.orig_rax);
  const auto result = static_cast<long>(registers.rax);
  const auto* row = std::ranges::find(call_table, number, &CallRow::number);
  const bool is_filtered = row != call_table.end() && (number != SYS_ioctl || registers.rsi == FIONBIO);
  if (result == restart_if_handler_agrees && is_filtered) {
    // A signal that comes before we have taken the call would fail it with EINTR, which `stat` never does.
    const auto last = last_calls_.extract(thread);
    const bool was_let_through = last && last.mapped().nr == number && last.mapped().args[0] == registers.rdi &&
                                 last.mapped().args[1] == registers.rsi;
    const bool has_waited = was_let_through && can_block_by_itself({{thread}, *row, last.mapped()});
    const bool moves_data =
        row->effect == Effect::read || row->effect == Effect::send_to || row->effect == Effect::send_message;
    if (has_waited || moves_data) {
      return;
    }
    registers.rax = restart_always;
  } else if (result == -EINTR && number >= 0 && number != SYS_close) {
    registers.rax = restart_if_no_handler;
  } else {
    return;
  }
  ::ptrace(PTRACE_SETREGS, thread, 0, &registers);
}

bool Interruptions::resume_write(pid_t thread, int signal) {
  user_regs_struct registers{};
  if (signal == 0 || ::ptrace(PTRACE_GETREGS, thread, 0, &registers) != 0) {
    return false;
  }
  // A failure, taken as unsigned, is more than any size.
  const auto written = registers.rax;
  const bool is_write = registers.orig_rax == SYS_write || registers.orig_rax == SYS_sendto;
  if (!is_write || written == 0 || written >= registers.rdx || !is_ignored({thread}, signal)) {
    return false;
  }
  writes_[thread] = {registers};
  registers.rsi += written;
  registers.rdx -= written;
  registers.rax = restart_always;
  ::ptrace(PTRACE_SETREGS, thread, 0, &registers);
  ::ptrace(PTRACE_SYSCALL, thread, 0, 0);
  return true;
}

bool Interruptions::follow_write(pid_t thread, int status) {
  const auto write = writes_.find(thread);
  if (write == writes_.end()) {
    return false;
  }
  const bool is_at_call = WSTOPSIG(status) == (SIGTRAP | 0x80);
  if (is_at_call && !std::exchange(write->second.has_begun, true)) {
    ::ptrace(PTRACE_SYSCALL, thread, 0, 0);
    return true;
  }
  // The thread goes on from where the write was cut, with the two counts summed up.
  auto registers = writes_.extract(write).mapped().when_cut;
  if (user_regs_struct rest{}; is_at_call && ::ptrace(PTRACE_GETREGS, thread, 0, &rest) == 0) {
    registers.rax += std::max(static_cast<long>(rest.rax), 0L);
  }
  ::ptrace(PTRACE_SETREGS, thread, 0, &registers);
  if (is_at_call) {
    ::ptrace(PTRACE_CONT, thread, 0, 0);
  }
  return is_at_call;
}

#else

void Interruptions::repair(pid_t /*thread*/) {}

bool Interruptions::resume_write(pid_t /*thread*/, int /*signal*/) {
  return false;
}

bool Interruptions::follow_write(pid_t /*thread*/, int /*status*/) {
  return false;
}

#endif

}  // namespace joyride::runner
