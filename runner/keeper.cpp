#include <fcntl.h>
#include <malloc.h>
#include <poll.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include <cstring>

#include "runner/call_filter.hpp"
#include "runner/caller_context.hpp"
#include "runner/output_relay.hpp"
#include "runner/recorded_run.hpp"
#include "runner/signals.hpp"
#include "runner/tracer.hpp"

namespace joyride::runner {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;
using policy::Obstacle;
using workspace::Descriptor;
using workspace::FrameSocket;

/// Helpers such as esbuild end just after the process that started them.
constexpr auto time_for_helpers_to_end = 100ms;

class Keeper {
 public:
  Keeper(const Recording& recording, const FrameSocket& front)
      : recording_(recording), front_(front), group_(::getpgrp()) {
    sigset_t child;
    ::sigemptyset(&child);
    ::sigaddset(&child, SIGCHLD);
    child_signals_ = Descriptor(::signalfd(-1, &child, SFD_CLOEXEC | SFD_NONBLOCK));
  }

  void run() {
    const auto began = Clock::now();
    if (recording_.advice.action != policy::RunAdvice::Action::trace || !start_traced()) {
      start_plain();
    }
    // What kills the command's group must spare us, or a daemon that has left the group would lose its listener.
    ::setpgid(0, 0);
    while (!status_) {
      handle_events(-1ms);
      if (const auto need = tracer_ != nullptr ? tracer_->need_for_plain_run() : std::nullopt) {
        start_again(*need);
      }
    }
    report_.duration = std::chrono::duration_cast<std::chrono::microseconds>(Clock::now() - began);
    const bool stays = conclude();
    front_.send(policy::to_wire(Farewell{*status_, stays}), 1s);
    if (stays) {
      stay();
    }
  }

  /// After a failure of ours. If the command has not started, this process becomes it, and the front sees it end.
  void run_unrecorded() {
    if (status_) {
      front_.send(policy::to_wire(Farewell{*status_}), 1s);
      return;
    }
    if (command_ > 0) {
      ::kill(command_, SIGKILL);
    }
    ::setpgid(0, group_);
    recording_.become_command();
  }

 private:
  /// `prepare` runs in the child.
  void start(OutputRelay::Files files, const std::function<void()>& prepare) {
    relay_ = std::make_unique<OutputRelay>(recording_.advice.output_limit, files);
    command_ = ::fork();
    if (command_ < 0) {
      throw Error("cannot start a process");
    }
    if (command_ == 0) {
      ::setpgid(0, group_);
      relay_->become_output();
      prepare();
      recording_.become_command();
    }
    relay_->start();
  }

  void start_plain() {
    start(OutputRelay::Files::left_alone, [] {});
  }

  bool start_traced() {
    int ends[2]{-1, -1};
    ::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends);
    const Descriptor ours(ends[0]);
    Descriptor theirs(ends[1]);
    const FilterOptions options{stdin_is_live(), recording_.advice.fstat_site};
    start(OutputRelay::Files::piped, [&] {
      char go = 0;
      if (const int error = ::read(theirs.get(), &go, 1) == 1 ? install_call_filter(theirs.get(), options) : EIO) {
        ::_exit(error);
      }
    });
    theirs = Descriptor();
    int error = Tracer::seize(command_) ? 0 : errno;
    auto listener = error == 0 && workspace::write_all(ours.get(), "!") ? receive_listener(ours.get()) : Descriptor();
    if (listener) {
      // Never freed: its thread answers calls until this process ends.
      tracer_ = new Tracer(command_, std::move(listener), recording_.advice.workspace, relay_->pipes());
      return true;
    }
    int status = 0;
    ::kill(command_, SIGKILL);
    ::waitpid(command_, &status, __WALL);
    error = error != 0 || !WIFEXITED(status) ? error : WEXITSTATUS(status);
    report_.obstacle = {{Reason::not_traced, error != 0 ? std::strerror(error) : ""}, Obstacle::Outlook::permanent};
    return false;
  }

  void start_again(const std::string& why) {
    while (!tracer_->survivor().empty() && has_children_) {
      tracer_->kill_all();
      handle_events(10ms);
    }
    tracer_ = nullptr;
    status_.reset();
    relay_->flush();
    // Never freed: a process that we had let go of may still hold its pipes.
    static_cast<void>(relay_.release());
    workspace::write_all(STDERR_FILENO, "joyride: starting the command again untraced, because " + why + "\n");
    report_.obstacle = {{Reason::not_traced, why}, Obstacle::Outlook::permanent};
    start_plain();
  }

  void handle_events(std::chrono::milliseconds patience) {
    pollfd waits[]{{child_signals_.get(), POLLIN}, {front_has_gone_ ? -1 : front_.get(), POLLIN}};
    ::poll(waits, std::size(waits), static_cast<int>(patience.count()));
    signalfd_siginfo ignored{};
    [[maybe_unused]] const auto size = ::read(child_signals_.get(), &ignored, sizeof ignored);
    reap();
    if (tracer_ != nullptr) {
      tracer_->stop_debuggees();
    }
    if (waits[1].revents != 0) {
      const auto frame = front_.receive(1s);
      front_has_gone_ = !frame;
      if (frame) {
        pass_on(policy::from_wire<FrontSignal>(*frame));
      } else {
        pass_on({SIGKILL, FrontSignal::Aim::group});
        pass_on({SIGKILL, FrontSignal::Aim::command});
      }
    }
  }

  void reap() {
    int status = 0;
    pid_t thread = 0;
    while ((thread = ::waitpid(-1, &status, WNOHANG | __WALL)) > 0) {
      if (thread == command_ && !WIFSTOPPED(status)) {
        status_ = status;
      }
      if (tracer_ != nullptr) {
        tracer_->on_status(thread, status);
      }
    }
    has_children_ = thread == 0;
  }

  void pass_on(FrontSignal signal) {
    if (signal.number == SIGWINCH) {
      relay_->copy_window_size();
    } else if (signal.number != SIGCONT) {
      report_.interrupted = true;
    }
    if (signal.aim == FrontSignal::Aim::command && !status_) {
      ::kill(command_, signal.number);
    } else if (signal.aim == FrontSignal::Aim::group && recording_.would_lead_group && !status_) {
      signal_own_group_of(command_, signal.number);
    }
  }

  /// Reports the run. Returns whether any process of it lives on.
  bool conclude() {
    std::string survivor;
    if (tracer_ != nullptr) {
      const auto deadline = Clock::now() + time_for_helpers_to_end;
      while (!(survivor = tracer_->survivor()).empty() && Clock::now() < deadline) {
        handle_events(5ms);
      }
      add_proof(survivor);
    }
    status_ = relay_->conclude(*status_, report_);
    recording_.report(report_);
    return !survivor.empty() || relay_->flush();
  }

  void add_proof(const std::string& survivor) {
    try {
      auto built = tracer_->finish();
      report_.trace = std::move(built.trace);
      report_.obstacle = survivor.empty() ? std::move(built.obstacle) : Obstacle{{Reason::left_process, survivor}};
    } catch (const std::exception& failure) {
      report_.obstacle = policy::Obstacle{{Reason::not_traced, failure.what()}};
    }
  }

  void stay() {
    // Whoever reads our streams must see them end when the command's do.
    const Descriptor nothing(::open("/dev/null", O_RDWR | O_CLOEXEC));
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
      ::dup2(nothing.get(), stream);
    }
    while (tracer_ != nullptr && !tracer_->survivor().empty()) {
      handle_events(has_children_ ? -1ms : 1000ms);
    }
    relay_->await_end();
  }

  const Recording& recording_;
  const FrameSocket& front_;
  pid_t group_;
  Descriptor child_signals_;
  std::unique_ptr<OutputRelay> relay_;
  Tracer* tracer_ = nullptr;
  pid_t command_ = 0;
  std::optional<int> status_;
  bool has_children_ = true;
  bool front_has_gone_ = false;
  policy::RunReport report_;
};

}  // namespace

void keep_command(const Recording& recording, const FrameSocket& front) {
  // A thread's own heap would grow by one system call a page, while the command waits.
  ::mallopt(M_ARENA_MAX, 1);
  Keeper keeper(recording, front);
  try {
    keeper.run();
  } catch (const std::exception&) {
    keeper.run_unrecorded();
  }
  ::_exit(0);
}

}  // namespace joyride::runner
