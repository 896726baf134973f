#include "workspace/supervisor.hpp"

#include <fcntl.h>
#include <sched.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/wait.h>

#include <cstdlib>
#include <map>
#include <system_error>

#include "joyride/error.hpp"
#include "policy/words.hpp"
#include "workspace/folder.hpp"
#include "workspace/null_terminated.hpp"
#include "workspace/own_descriptors.hpp"
#include "workspace/threads.hpp"

// The C library's own. ThreadSanitizer replaces clone() with one that takes it for a fork, and aborts.
extern "C" int libc_clone(int (*body)(void*), void* stack, int flags, void* argument, ...) __asm__("__clone");

namespace joyride::workspace {
namespace {

std::multimap<pid_t, pid_t> children_by_parent() {
  std::multimap<pid_t, pid_t> children;
  list_folder(open_folder("/proc"), [&](std::string_view name, unsigned char) {
    const auto status = policy::is_number(name) ? read_file("/proc/" + std::string(name) + "/stat") : std::nullopt;
    // "pid (name) state parent ...", where the name may hold brackets of its own.
    if (const auto name_end = status ? status->rfind(')') : std::string::npos; name_end != std::string::npos) {
      children.emplace(std::atoi(&status->at(name_end + 4)), std::atoi(name.data()));
    }
  });
  return children;
}

}  // namespace

Supervisor::Supervisor(Program program, Descriptor out, Descriptor err, const Doorbell& bell)
    : program_(std::move(program)),
      argv_(null_terminated(program_.argv)),
      environment_(null_terminated(program_.environment)),
      out_(std::move(out)),
      err_(std::move(err)),
      bell_(bell),
      thread_(start_thread([this] { host_the_process(); })) {
  pid_.wait(0);
}

Supervisor::~Supervisor() {
  if (pid_ > 0) {
    // It shares our memory, so once it is past starting the program, it is asked to end at a place of its own choice.
    dismissed_ = true;
    ::kill(pid_, exit_code_ < 0 ? SIGKILL : SIGCONT);
    thread_.join();
    ::waitpid(pid_, nullptr, __WCLONE);
  }
}

// The process borrows this thread's stack and thread-local data, so the thread does nothing else while it lives.
void Supervisor::host_the_process() {
  sigset_t signals;
  ::posix_spawnattr_init(&attributes_);
  ::sigemptyset(&signals);
  ::posix_spawnattr_setsigmask(&attributes_, &signals);
  ::sigfillset(&signals);
  ::posix_spawnattr_setsigdefault(&attributes_, &signals);
  ::posix_spawnattr_setflags(&attributes_, POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);
  ::posix_spawn_file_actions_init(&actions_);
  const bool prepared = ::posix_spawn_file_actions_adddup2(&actions_, out_.get(), STDOUT_FILENO) == 0 &&
                        ::posix_spawn_file_actions_adddup2(&actions_, err_.get(), STDERR_FILENO) == 0 &&
                        ::posix_spawn_file_actions_addclosefrom_np(&actions_, STDERR_FILENO + 1) == 0 &&
                        ::posix_spawn_file_actions_addopen(&actions_, STDIN_FILENO, "/dev/null", O_RDONLY, 0) == 0 &&
                        ::posix_spawn_file_actions_addchdir_np(&actions_, program_.cwd.c_str()) == 0;

  alignas(64) char stack[128 * 1024];
  const auto body = [](void* self) {
    static_cast<Supervisor*>(self)->supervise();
    return 0;
  };
  siginfo_t ending{};
  const pid_t pid = prepared ? libc_clone(body, std::end(stack), CLONE_VM | CLONE_FILES, this) : -1;
  if (pid < 0) {
    start_error_ = errno;
  } else {
    ::syscall(SYS_waitid, P_PID, pid, &ending, WEXITED | WNOWAIT | __WCLONE, nullptr);
  }
  // The process has announced itself, unless it never got that far.
  pid_ = pid;
  pid_.notify_all();
  ::posix_spawn_file_actions_destroy(&actions_);
  all_ended_ = true;
  bell_.ring();
}

void Supervisor::supervise() {
  ::prctl(PR_SET_PDEATHSIG, SIGKILL);
  ::prctl(PR_SET_CHILD_SUBREAPER, 1);
  ::signal(SIGCHLD, SIG_DFL);
  pid_ = ::getpid();
  pid_.notify_all();
  pid_t program = 0;
  const char* path = program_.path.empty() ? argv_[0] : program_.path.c_str();
  start_error_ = ::posix_spawnp(&program, path, &actions_, &attributes_, argv_.data(), environment_.data());
  out_ = Descriptor();
  err_ = Descriptor();
  sigset_t news;
  ::sigemptyset(&news);
  ::sigaddset(&news, SIGCHLD);
  ::sigaddset(&news, SIGCONT);
  int status = 0;
  for (pid_t ended = 0; !dismissed_ && (ended = ::waitpid(-1, &status, WNOHANG)) >= 0;) {
    if (ended == 0) {
      ::sigwaitinfo(&news, nullptr);
    } else if (ended == program) {
      exit_code_ = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
      bell_.ring();
    }
  }
}

std::optional<int> Supervisor::exit_code() const {
  if (start_error_ != 0) {
    throw Error("cannot start " + program_.argv.front() + ": " + std::generic_category().message(start_error_));
  }
  const int code = exit_code_;
  return code < 0 ? std::nullopt : std::optional(code);
}

void Supervisor::signal_descendants(int signal) const {
  std::multimap<pid_t, pid_t> children;
  try {
    children = children_by_parent();
  } catch (const Shortage&) {
    with_own_descriptors([&] { children = children_by_parent(); });
  }
  for (std::vector<pid_t> parents{pid_}; !parents.empty();) {
    if (const auto child = children.extract(parents.back())) {
      ::kill(child.mapped(), signal);
      parents.push_back(child.mapped());
    } else {
      parents.pop_back();
    }
  }
}

}  // namespace joyride::workspace
