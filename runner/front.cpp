#include <poll.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include <thread>

#include "runner/recorded_run.hpp"
#include "runner/signals.hpp"

namespace joyride::runner {
namespace {

using workspace::Descriptor;
using workspace::FrameSocket;

[[noreturn]] void stand_in(pid_t keeper_id, const FrameSocket& keeper) {
  const auto passed_on = signals_to_pass_on();
  ::sigprocmask(SIG_SETMASK, &passed_on, nullptr);
  const Descriptor signals(::signalfd(-1, &passed_on, SFD_CLOEXEC));
  pollfd waits[]{{keeper.get(), POLLIN}, {signals.get(), POLLIN}};
  while (::poll(waits, std::size(waits), -1) < 0 || waits[0].revents == 0) {
    // The terminal signals the whole group, so the command has had its own.
    if (signalfd_siginfo signal{}; waits[1].revents != 0 && ::read(signals.get(), &signal, sizeof signal) > 0 &&
                                   (signal.ssi_code != SI_KERNEL || signal.ssi_signo == SIGWINCH)) {
      // So may another sender, and by then the keeper will have seen that one arrive.
      std::this_thread::sleep_for(std::chrono::milliseconds(10));
      keeper.send(policy::to_wire(static_cast<int>(signal.ssi_signo)), FrameSocket::forever);
    }
  }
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
  sigset_t all;
  ::sigfillset(&all);
  const HeldSignals held(all);
  const pid_t keeper = ::fork();
  if (keeper == 0) {
    front_end = Descriptor();
    const auto become_command = [&] {
      held.restore();
      recording.become_command();
    };
    keep_command({recording.advice, become_command, recording.report}, FrameSocket(std::move(keeper_end)));
  }
  if (keeper > 0) {
    keeper_end = Descriptor();
    stand_in(keeper, FrameSocket(std::move(front_end)));
  }
  held.restore();
}

}  // namespace joyride::runner
