#include "runner/caller_context.hpp"

#include <fcntl.h>
#include <sys/ioctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/sysmacros.h>

#include <cerrno>
#include <cstdio>
#include <vector>

#include "policy/wire.hpp"
#include "runner/tracee.hpp"
#include "workspace/folder.hpp"
#include "workspace/process_environment.hpp"

namespace joyride::runner {
namespace {

struct stat status_of(int descriptor) {
  struct stat status {};
  ::fstat(descriptor, &status);
  return status;
}

bool is_null_device(const struct stat& status) {
  return S_ISCHR(status.st_mode) && status.st_rdev == makedev(1, 3);
}

int bytes_waiting_on_stdin() {
  int count = 0;
  ::ioctl(STDIN_FILENO, FIONREAD, &count);
  return count;
}

}  // namespace

std::string describe_context() {
  policy::WireWriter writer;
  std::vector<gid_t> groups(std::max(0, ::getgroups(0, nullptr)));
  groups.resize(std::max(0, ::getgroups(static_cast<int>(groups.size()), groups.data())));
  const auto mask = ::umask(0);
  ::umask(mask);
  writer(workspace::process_identity(), ::getuid(), ::getgid(), groups, mask, streams_are_merged());
  for (int resource = 0; resource < RLIM_NLIMITS; ++resource) {
    rlimit limit{};
    ::getrlimit(resource, &limit);
    writer(limit);
  }
  // A sandbox can change what a command does, and that it refuses tracing must not stop tracing outside it.
  const auto status = Tracee{::getpid()}.status();
  writer(status["Seccomp_filters"], status["SigIgn"], status["SigBlk"]);
  writer(is_null_device(status_of(STDIN_FILENO)), ::isatty(STDIN_FILENO));
  // Whatever is no terminal reaches the command as a pipe.
  for (const int stream : {STDOUT_FILENO, STDERR_FILENO}) {
    winsize size{};
    const bool is_terminal = ::ioctl(stream, TIOCGWINSZ, &size) == 0;
    writer(is_terminal, size.ws_col);
  }
  return writer.take();
}

std::optional<policy::Cause> unprovable_descriptor() {
  const auto input = status_of(STDIN_FILENO);
  const bool is_other_device = S_ISCHR(input.st_mode) && !is_null_device(input) && ::isatty(STDIN_FILENO) == 0;
  if (is_other_device || S_ISREG(input.st_mode) || bytes_waiting_on_stdin() > 0) {
    return policy::Cause{Reason::unprovable_input, "its standard input"};
  }
  std::optional<policy::Cause> cause;
  workspace::list_folder(workspace::open_folder("/proc/self/fd"), [&](std::string_view name, unsigned char) {
    if (const int descriptor = std::stoi(std::string(name));
        descriptor > STDERR_FILENO && ::fcntl(descriptor, F_GETFD) == 0 && !is_null_device(status_of(descriptor))) {
      cause = {Reason::unprovable_input, "the inherited descriptor " + std::string(name)};
    }
  });
  return cause;
}

bool streams_are_merged() {
  const auto out = status_of(STDOUT_FILENO);
  const auto err = status_of(STDERR_FILENO);
  return out.st_dev == err.st_dev && out.st_ino == err.st_ino;
}

bool is_file(int stream) {
  const auto status = status_of(stream);
  return S_ISREG(status.st_mode) || is_null_device(status);
}

bool stdin_is_live() {
  return !is_null_device(status_of(STDIN_FILENO));
}

bool complain_of_write_error() {
  const bool is_error = errno != EPIPE;
  if (is_error) {
    std::perror("joyride-sh: write error");
  }
  return is_error;
}

}  // namespace joyride::runner
