#include "workspace/child_process.hpp"

#include <fcntl.h>
#include <poll.h>

#include <array>
#include <csignal>
#include <gsl/util>
#include <system_error>

#include "joyride/error.hpp"
#include "workspace/output_handover.hpp"
#include "workspace/own_descriptors.hpp"
#include "workspace/stop_relay.hpp"

namespace joyride::workspace {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

/// Long enough for git to remove its lock files.
constexpr auto time_to_clean_up = 200ms;
/// A process of another user, or one stuck in the kernel, may never die.
constexpr auto time_to_die = 1s;

/// Nothing has been started yet.
struct NoDescriptor : Error {
  NoDescriptor() : Error("cannot start a command: " + std::generic_category().message(errno)) {}
};

struct OutputPipe {
  Descriptor reader;
  Descriptor writer;

  OutputPipe() {
    std::array<int, 2> ends{};
    if (::pipe2(ends.data(), O_CLOEXEC) != 0) {
      throw NoDescriptor();
    }
    reader = Descriptor(ends[0]);
    writer = Descriptor(ends[1]);
  }
};

class RunningProgram {
 public:
  RunningProgram(Program& program, const ExecuteOptions& options, const Doorbell& bell)
      : options_(options),
        bell_(bell),
        supervisor_(std::move(program), std::move(pipes_[0].writer), std::move(pipes_[1].writer), bell) {}

  Ending wait() {
    const auto deadline = options_.timeout ? std::optional(Clock::now() + *options_.timeout) : std::nullopt;
    while (supervisor_.has_descendants() && (!supervisor_.exit_code() || pipes_[0].reader || pipes_[1].reader)) {
      if (options_.stop.stop_requested()) {
        return Ending::cancelled;
      }
      if (deadline && Clock::now() >= *deadline) {
        return Ending::timed_out;
      }
      pump(deadline);
    }
    return Ending::exited;
  }

  void stop() {
    supervisor_.signal_descendants(SIGTERM);
    supervisor_.signal_descendants(SIGCONT);
    pump_until_ended(Clock::now() + time_to_clean_up);
    kill();
  }

  void kill() {
    // Again and again, since a process may fork while we look for it.
    for (const auto end = Clock::now() + time_to_die; supervisor_.has_descendants() && Clock::now() < end;) {
      supervisor_.signal_descendants(SIGKILL);
      pump_until_ended(Clock::now() + 10ms);
    }
  }

  void close_output() {
    pipes_[0].reader = Descriptor();
    pipes_[1].reader = Descriptor();
  }

  int finish() {
    while (!supervisor_.has_descendants() && pump(Clock::now())) {
    }
    return supervisor_.exit_code().value_or(128 + SIGKILL);
  }

 private:
  void pump_until_ended(Clock::time_point deadline) {
    while (supervisor_.has_descendants() && Clock::now() < deadline) {
      pump(deadline);
    }
  }

  /// Passes on what has arrived. False if nothing happened before the deadline.
  bool pump(std::optional<Clock::time_point> deadline) {
    std::array<pollfd, 3> waits{
        {{pipes_[0].reader.get(), POLLIN}, {pipes_[1].reader.get(), POLLIN}, {bell_.fd(), POLLIN}}};
    const auto left = std::chrono::ceil<std::chrono::milliseconds>(deadline.value_or(Time{}) - Clock::now());
    const int patience = deadline ? static_cast<int>(std::clamp<long>(left.count(), 0, 60'000)) : -1;
    if (TEMP_FAILURE_RETRY(::poll(waits.data(), waits.size(), patience)) <= 0) {
      return false;
    }
    if (waits[2].revents != 0) {
      bell_.reset();
    }
    for (const auto stream : {Stream::out, Stream::err}) {
      const auto index = static_cast<std::size_t>(stream);
      if (waits[index].revents != 0) {
        forward(stream, pipes_[index].reader);
      }
    }
    return true;
  }

  void forward(Stream stream, Descriptor& reader) const {
    char buffer[65536];
    const auto size = TEMP_FAILURE_RETRY(::read(reader.get(), buffer, sizeof buffer));
    if (size > 0) {
      options_.on_output(stream, {buffer, static_cast<std::size_t>(size)});
    } else {
      reader = Descriptor();
    }
  }

  const ExecuteOptions& options_;
  const Doorbell& bell_;
  std::array<OutputPipe, 2> pipes_;
  Supervisor supervisor_;
};

/// Takes the program only once it has its descriptors.
Exit run_here(Program& program, const ExecuteOptions& options) {
  const Doorbell bell;
  if (!bell) {
    throw NoDescriptor();
  }
  const std::stop_callback wake(options.stop, [&] { bell.ring(); });
  RunningProgram running(program, options, bell);
  try {
    const auto ending = running.wait();
    if (ending != Ending::exited) {
      running.stop();
    }
    const int code = running.finish();
    // A program that handles SIGTERM may exit with 0, which must not read as success.
    return {code == 0 && ending != Ending::exited ? 128 + SIGTERM : code, ending};
  } catch (...) {
    running.close_output();
    running.kill();
    throw;
  }
}

/// The host's callback stays on this thread, where the host's descriptors are.
Exit run_with_own_descriptors(Program& program, const ExecuteOptions& options) {
  OutputHandover handover;
  std::stop_source stop;
  const std::stop_callback pass_on(options.stop, [&] { stop.request_stop(); });
  Exit exit{};
  const auto run = [&] {
    const auto close = gsl::finally([&] { handover.close(); });
    // A stop rings a bell, which only a thread with the same table can reach.
    const StopRelay relay(stop.get_token());
    exit = run_here(program, {options.timeout, std::bind_front(&OutputHandover::give, &handover), relay.token()});
  };
  with_own_descriptors(run, [&] {
    const auto abandon = gsl::finally([&] {
      handover.close();
      stop.request_stop();
    });
    handover.take_all(options.on_output);
  });
  return exit;
}

}  // namespace

Exit run_process(Program program, const ExecuteOptions& options) {
  try {
    return run_here(program, options);
  } catch (const NoDescriptor&) {
    return run_with_own_descriptors(program, options);
  }
}

CommandOutput collect_output(Program program, std::stop_token stop) {
  CommandOutput output;
  const auto keep = [&](Stream stream, std::string_view bytes) {
    (stream == Stream::out ? output.out : output.err) += bytes;
  };
  output.exit_code = run_process(std::move(program), {30s, keep, std::move(stop)}).code;
  return output;
}

}  // namespace joyride::workspace
