#include "tests/faults/isolation.hpp"

#include <fcntl.h>
#include <sched.h>
#include <sys/wait.h>

#include <catch2/catch.hpp>
#include <iostream>

#include "workspace/descriptor.hpp"

namespace joyride::testing {
namespace {

constexpr int skipped_status = 77;
constexpr unsigned seconds_until_hung = 300;
bool has_own_namespace = false;

bool write_setting(const std::string& path, const std::string& text) {
  return workspace::write_all(workspace::open_path(path, O_WRONLY).get(), text);
}

}  // namespace

void in_child_process(const std::function<void()>& body) {
  std::cout.flush();
  const pid_t child = ::fork();
  if (child == 0) {
    // Catch would report a crash as if it were the parent's.
    for (const int signal : {SIGABRT, SIGSEGV}) {
      ::signal(signal, SIG_DFL);
    }
    ::alarm(seconds_until_hung);
    int code = 1;
    try {
      body();
      code = 0;
    } catch (const std::exception& exception) {
      std::cout << "the child threw: " << exception.what() << '\n';
    } catch (...) {
      // Catch has printed the failed REQUIRE.
    }
    std::cout.flush();
    ::_exit(code);
  }
  int wait_status = -1;
  ::waitpid(child, &wait_status, 0);
  if (WIFEXITED(wait_status) && WEXITSTATUS(wait_status) == skipped_status) {
    WARN("SKIPPED: this machine allows no user namespace with mounts and limits of its own");
  } else {
    REQUIRE(wait_status == 0);
  }
}

void in_own_namespace(const std::function<void()>& body) {
  in_child_process([&] {
    const auto user = std::to_string(::geteuid());
    const auto group = std::to_string(::getegid());
    has_own_namespace = ::unshare(CLONE_NEWUSER | CLONE_NEWNS) == 0 && write_setting("/proc/self/setgroups", "deny") &&
                        write_setting("/proc/self/uid_map", "0 " + user + " 1") &&
                        write_setting("/proc/self/gid_map", "0 " + group + " 1") &&
                        write_setting("/proc/sys/user/max_inotify_instances", "128");
    if (!has_own_namespace) {
      ::_exit(skipped_status);
    }
    body();
  });
}

void set_namespace_limit(const std::string& name, int value) {
  REQUIRE(has_own_namespace);
  REQUIRE(write_setting("/proc/sys/user/" + name, std::to_string(value)));
}

}  // namespace joyride::testing
