#include <poll.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include "runner/recorded_run.hpp"
#include "runner/signals.hpp"

namespace joyride::runner {
namespace {

using workspace::Descriptor;
using workspace::FrameSocket;

void pass_signals_on_until_farewell(const FrameSocket& keeper) {
  GroupWitness witness;
  const auto passed_on = signals_to_pass_on();
  ::sigprocmask(SIG_SETMASK, &passed_on, nullptr);
  const Descriptor signals(::signalfd(-1, &passed_on, SFD_CLOEXEC));
  pollfd waits[]{{keeper.get(), POLLIN}, {signals.get(), POLLIN}};
  while (::poll(waits, std::size(waits), -1) < 0 || waits[0].revents == 0) {
    if (signalfd_siginfo info{}; waits[1].revents != 0 && ::read(signals.get(), &info, sizeof info) > 0) {
      // The keeper hears of it at once, since the command may be ending already.
      const auto signal = static_cast<int>(info.ssi_signo);
      keeper.send(policy::to_wire(FrontSignal{signal}), FrameSocket::forever);
      const auto aim =
          signal != SIGWINCH && witness.has_also_got(signal) ? FrontSignal::Aim::group : FrontSignal::Aim::command;
      keeper.send(policy::to_wire(FrontSignal{signal, aim}), FrameSocket::forever);
    }
  }
}

[[noreturn]] void stand_in(pid_t keeper_id, const FrameSocket& keeper) {
  pass_signals_on_until_farewell(keeper);
  const auto frame = keeper.receive(FrameSocket::forever);
  const auto farewell = frame ? policy::from_wire<Farewell>(*frame) : Farewell{};
  int keeper_status = SIGKILL;
  if (!farewell.keeper_stays) {
    ::waitpid(keeper_id, &keeper_status, 0);
  }
  end_like(frame ? farewell.wait_status : keeper_status);
}

}  // namespace

void run_recorded(const Recording& recording) {
  int ends[2];
  if (::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) {
    return;
  }
  Descriptor front_end(ends[0]);
  Descriptor keeper_end(ends[1]);
  const HeldSignals held;
  sigset_t all;
  ::sigfillset(&all);
  ::sigprocmask(SIG_BLOCK, &all, nullptr);
  const pid_t keeper = ::fork();
  if (keeper == 0) {
    front_end = Descriptor();
    const auto become_command = [&] {
      held.restore();
      recording.become_command();
    };
    keep_command({recording.advice, become_command, recording.report, recording.would_lead_group},
                 FrameSocket(std::move(keeper_end)));
  }
  if (keeper > 0) {
    keeper_end = Descriptor();
    stand_in(keeper, FrameSocket(std::move(front_end)));
  }
  held.restore();
}

}  // namespace joyride::runner
