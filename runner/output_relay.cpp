#include "runner/output_relay.hpp"

#include <fcntl.h>
#include <poll.h>
#include <pty.h>
#include <sys/ioctl.h>
#include <sys/wait.h>

#include <algorithm>
#include <cerrno>

#include "runner/caller_context.hpp"
#include "runner/tracee.hpp"

namespace joyride::runner {

using workspace::Descriptor;

OutputRelay::OutputRelay(std::size_t limit, Files files) : limit_(limit) {
  for (int stream = STDOUT_FILENO; stream <= (streams_are_merged() ? STDOUT_FILENO : STDERR_FILENO); ++stream) {
    if (files == Files::left_alone && is_file(stream)) {
      channels_.push_back({Descriptor(::fcntl(stream, F_DUPFD_CLOEXEC, 3)), Descriptor(), Descriptor()});
      misses_a_stream_ = true;
      continue;
    }
    int ends[2]{-1, -1};
    if (termios modes{}; ::tcgetattr(stream, &modes) == 0) {
      // The real terminal will translate the line ends.
      modes.c_oflag &= ~OPOST;
      ::openpty(&ends[0], &ends[1], nullptr, &modes, nullptr);
    } else if (::pipe(ends) != 0) {
      ends[0] = -1;
    }
    channels_.push_back({Descriptor(ends[1]), Descriptor(ends[0]), Descriptor(::fcntl(stream, F_DUPFD_CLOEXEC, 3))});
    if (ends[0] < 0 || !channels_.back().destination) {
      throw Error("no pipe for the output");
    }
    ::fcntl(ends[0], F_SETFD, FD_CLOEXEC);
    ::fcntl(ends[1], F_SETFD, FD_CLOEXEC);
    ::fcntl(ends[0], F_SETFL, O_NONBLOCK);
  }
  copy_window_size();
}

std::vector<std::string> OutputRelay::pipes() {
  const std::scoped_lock lock(mutex_);
  std::vector<std::string> names;
  for (const auto& channel : channels_) {
    if (auto name = Tracee{::getpid()}.path_of(channel.outlet.get()); name.starts_with("pipe:")) {
      names.push_back(std::move(name));
    }
  }
  return names;
}

void OutputRelay::copy_window_size() const {
  for (const auto& channel : channels_) {
    if (winsize size{}; ::ioctl(channel.destination.get(), TIOCGWINSZ, &size) == 0) {
      ::ioctl(channel.outlet.get(), TIOCSWINSZ, &size);
    }
  }
}

void OutputRelay::become_output() const {
  ::dup2(channels_.front().inlet.get(), STDOUT_FILENO);
  ::dup2(channels_.back().inlet.get(), STDERR_FILENO);
}

void OutputRelay::start() {
  for (auto& channel : channels_) {
    channel.inlet = Descriptor();
  }
  thread_ = std::jthread([this] { relay(); });
}

void OutputRelay::relay() {
  while (true) {
    std::vector<pollfd> waits;
    std::unique_lock lock(mutex_);
    waits.reserve(channels_.size() + 1);
    for (const auto& channel : channels_) {
      waits.push_back({channel.outlet.get(), POLLIN});
    }
    if (std::ranges::all_of(waits, [](const pollfd& wait) { return wait.fd < 0; })) {
      return;
    }
    lock.unlock();
    ::poll(waits.data(), waits.size(), -1);
    lock.lock();
    for (auto& channel : channels_) {
      pass_on(channel);
    }
  }
}

bool OutputRelay::pass_on(Channel& channel) {
  if (!channel.outlet) {
    return false;
  }
  char buffer[65536];
  const auto size = ::read(channel.outlet.get(), buffer, sizeof buffer);
  if (size < 0 && errno == EAGAIN) {
    return false;
  }
  const std::string_view bytes(buffer, std::max<ssize_t>(size, 0));
  channel.kept += bytes.substr(0, limit_ - std::min(limit_, size_));
  size_ += bytes.size();
  const bool delivered = workspace::write_all(channel.destination.get(), bytes);
  reader_left_ |= !delivered;
  if (!delivered && &channel == &channels_.front()) {
    lost_output_ = complain_of_write_error();
  }
  if (size <= 0 || !delivered) {
    // If the reader has left, the command's next write now fails as it would have.
    channel.outlet = Descriptor();
    channel.destination = Descriptor();
  }
  return static_cast<bool>(channel.outlet);
}

bool OutputRelay::flush() {
  // A pipe or terminal holds less than this, so what comes after is from a process left behind.
  constexpr int most_reads = 64;
  const std::scoped_lock lock(mutex_);
  for (auto& channel : channels_) {
    for (int reads = 0; reads < most_reads && pass_on(channel); ++reads) {
    }
  }
  return std::ranges::any_of(channels_, [](const Channel& channel) { return static_cast<bool>(channel.outlet); });
}

void OutputRelay::await_end() {
  thread_ = {};
}

int OutputRelay::conclude(int wait_status, policy::RunReport& report) {
  if (flush() && !report.obstacle) {
    report.obstacle = policy::Obstacle{{Reason::left_process}};
  }
  const std::scoped_lock lock(mutex_);
  const int status = wait_status == 0 && lost_output_ ? W_EXITCODE(1, 0) : wait_status;
  report.exit_code = WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
  report.out = channels_.front().kept;
  report.err = channels_.size() > 1 ? channels_.back().kept : "";
  report.output_cut = size_ > limit_ || misses_a_stream_;
  report.interrupted |= reader_left_ || WIFSIGNALED(status);
  return status;
}

}  // namespace joyride::runner
