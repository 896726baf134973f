#include <sys/prctl.h>
#include <sys/wait.h>

#include <gsl/util>

#include "runner/output_relay.hpp"
#include "runner/recorded_run.hpp"
#include "runner/signals.hpp"

namespace joyride::runner {

void run_captured(const Recording& recording) {
  std::optional<OutputRelay> relay(std::in_place, recording.advice.output_limit, OutputRelay::Files::piped);
  const HeldSignals held;
  const auto restore = gsl::finally([&] { held.restore(); });
  const pid_t command = ::fork();
  if (command < 0) {
    return;
  }
  if (command == 0) {
    ::prctl(PR_SET_PDEATHSIG, SIGKILL, 0, 0, 0);
    relay->become_output();
    held.restore();
    recording.become_command();
  }
  try {
    relay->start();
  } catch (const std::exception&) {
    // It will be started again, and two of git's would fight over the index lock.
    ::kill(command, SIGTERM);
    relay.reset();
    ::waitpid(command, nullptr, 0);
    return;
  }
  policy::RunReport report;
  int status = await_child(command, [&](const siginfo_t& signal) {
    report.interrupted = true;
    // The terminal signals the whole group, so the command has had its own.
    return signal.si_code != SI_KERNEL;
  });
  // The command has run, so nothing may return from here.
  const auto end = gsl::finally([&] { end_like(status); });
  status = relay->conclude(status, report);
  // A reader can finish while the engine takes the report.
  ::close(STDOUT_FILENO);
  recording.report(report);
}

}  // namespace joyride::runner
