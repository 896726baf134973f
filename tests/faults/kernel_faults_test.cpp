#include <fcntl.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/mount.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>

#include <csignal>
#include <filesystem>

#include "tests/faults/fault_host.hpp"
#include "tests/faults/isolation.hpp"
#include "workspace/descriptor.hpp"

namespace joyride::testing {
namespace {

/// Takes every descriptor that the process may have, but for `spare`.
std::vector<workspace::Descriptor> hoard_descriptors(std::size_t spare) {
  const rlimit limit{128, 128};
  REQUIRE(::setrlimit(RLIMIT_NOFILE, &limit) == 0);
  std::vector<workspace::Descriptor> hoard;
  while (hoard.emplace_back(::open("/dev/null", O_RDONLY | O_CLOEXEC))) {
  }
  hoard.resize(hoard.size() - 1 - spare);
  return hoard;
}

/// As a sandbox does, for this process and all that it starts.
void refuse_seccomp() {
  sock_filter rules[]{BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, nr)),
                      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_seccomp, 0, 1),
                      BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | EPERM),
                      BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW)};
  const sock_fprog filter{std::size(rules), rules};
  REQUIRE(::prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0);
  REQUIRE(::prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter) == 0);
}

}  // namespace

TEST_CASE("at the limit on watches the command runs, and reuse returns when the limit is raised") {
  in_own_namespace([] {
    set_namespace_limit("max_inotify_watches", 8);
    FaultHost host;
    host.require_unwatched("the limit on inotify watches is reached");
    set_namespace_limit("max_inotify_watches", 1000);
    host.require_reuse_returns();
  });
}

TEST_CASE("without an inotify instance the command runs, and reuse returns with one") {
  in_own_namespace([] {
    set_namespace_limit("max_inotify_instances", 0);
    FaultHost host;
    host.require_unwatched("no inotify instance");
    set_namespace_limit("max_inotify_instances", 1);
    host.require_reuse_returns();
  });
}

TEST_CASE("a silent filesystem mounted in the workspace stops reuse until it is unmounted") {
  in_own_namespace([] {
    FaultHost host;
    host.sh("mkdir mounted");
    host.require_reuse_returns();
    REQUIRE(::mount("/proc/sys/user", host.path("mounted").c_str(), nullptr, MS_BIND | MS_REC, nullptr) == 0);
    host.require_unwatched("the filesystem does not report every write");
    REQUIRE(::umount2(host.path("mounted").c_str(), MNT_DETACH) == 0);
    host.require_reuse_returns();
  });
}

TEST_CASE("a new name of the machine is seen, alone and inside a line") {
  in_own_namespace([] {
    REQUIRE(::unshare(CLONE_NEWUTS) == 0);
    FaultHost host;
    for (const std::string name : {"one", "other"}) {
      REQUIRE(::sethostname(name.data(), name.size()) == 0);
      for (const auto* line : {"hostname", "hostname | cat"}) {
        REQUIRE(host.run(line).type != DecisionType::hit);
        REQUIRE(host.run(line).type == DecisionType::hit);
      }
    }
  });
}

TEST_CASE("an edit that is lost in an overflow of the kernel's queue is still seen") {
  const auto capacity = std::stoul(workspace::read_file("/proc/sys/fs/inotify/max_queued_events").value());
  in_child_process([&] {
    FaultHost host;
    host.sh("mkdir build; touch build/a build/b");
    host.require_reuse_returns();
    // The host stands still while writes that git cannot see fill the queue.
    const auto self = std::to_string(::getpid());
    host.sh("exec 3>>build/a 4>>build/b; kill -STOP " + self + "; for ((i = 0; i < " + std::to_string(capacity) +
            "; i++)); do echo >&3; echo >&4; done; echo lost >>src/a.txt; kill -CONT " + self);
    REQUIRE(host.run(FaultHost::status).reason == Reason::workspace_changed);
    host.require_reuse_returns();
  });
}

TEST_CASE("with descriptors used up the command runs and is right, and reuse returns") {
  const auto spare = GENERATE(0, 1, 3, 6);
  const bool was_in_use = GENERATE(false, true);
  CAPTURE(spare, was_in_use);
  in_child_process([&] {
    FaultHost host;
    host.write("../outside/bin/pytest", "#!/bin/sh\ncat src/a.txt\n");
    host.sh("chmod +x ../outside/bin/pytest");
    const auto execute = [&](const std::string& line) { return host.engine().execute(host.command(line)).get(); };
    if (was_in_use) {
      host.run(FaultHost::status);
      host.run("pytest");
    }
    host.write("src/a.txt", "edited\n");
    {
      const auto hoard = hoard_descriptors(spare);
      REQUIRE(execute(FaultHost::status).output == CommandOutput{0, " M src/a.txt\n"});
      if (spare == 0) {
        REQUIRE_THAT(host.report().degraded_reason.value_or(""), Catch::Contains("Too many open files"));
      }
      host.pass(std::chrono::seconds(6));
      REQUIRE(execute("ls -l src | wc -l; pytest; echo oops >&2; exit 3").output ==
              CommandOutput{3, "3\nedited\n", "oops\n"});
      const ScanOptions scan{.cache = ScanCaching::live, .task = host.task};
      REQUIRE(host.engine().grep({"edited", scan}).get().files.size() == 1);
      REQUIRE(execute("echo more >README.md").output.exit_code == 0);
      host.pass(std::chrono::seconds(6));
      REQUIRE(execute(FaultHost::status).output.out == " M README.md\n M src/a.txt\n");
    }
    host.require_reuse_returns();
  });
}

TEST_CASE("with descriptors used up a command streams to the host's own descriptor, and can be stopped") {
  in_child_process([] {
    FaultHost host;
    const workspace::Descriptor log(::open(host.path("../log").c_str(), O_WRONLY | O_CREAT, 0600));
    std::stop_source stop;
    const auto on_output = [&](Stream, std::string_view bytes) {
      workspace::write_all(log.get(), bytes);
      stop.request_stop();
    };
    {
      const auto hoard = hoard_descriptors(0);
      const auto command = host.command("echo $$; exec tail -f /dev/null");
      REQUIRE(host.engine().execute(command, {{}, on_output, stop.get_token()}).get().ending == Ending::cancelled);
    }
    REQUIRE(::kill(std::stoi(host.sh("cat ../log")), 0) != 0);
  });
}

TEST_CASE_METHOD(FaultHost, "where seccomp is refused a check runs once each time, and elsewhere it is reused") {
  // A descriptor that the test was started with would be an input that cannot be proven.
  ::close_range(STDERR_FILENO + 1, ~0U, CLOSE_RANGE_CLOEXEC);
  write("pytest", "#!/bin/sh\necho ran >>../runs; cat src/a.txt\n");
  sh("chmod +x pytest");
  const auto wrapper = "JOYRIDE_SOCKET=" + engine().open_session({root()}).get() + " " BUILD_DIR "/joyride-sh -c ";
  in_child_process([&] {
    refuse_seccomp();
    REQUIRE(sh(wrapper + "./pytest") == "alpha\n");
    REQUIRE(sh(wrapper + "./pytest") == "alpha\n");
  });
  CHECK(sh("cat ../runs") == "ran\nran\n");
  CHECK(std::ranges::any_of(report().log, [](const LogEntry& entry) {
    return entry.decision.reason == Reason::not_traced && entry.decision.message.ends_with("Operation not permitted");
  }));

  write("pytest", "#!/bin/sh\ncat src/a.txt\n");
  sh(wrapper + "./pytest");
  CHECK(sh(wrapper + "./pytest") == "alpha\n");
  CHECK(count(Reason::hit_verification) == 1);
}

TEST_CASE_METHOD(FaultHost, "a workspace that is deleted is an error, and one that takes its place is followed") {
  require_reuse_returns();
  const auto other = path("../other");
  sh("cp -r . ../other; echo different >../other/README.md");
  std::filesystem::remove_all(root());
  CHECK_THROWS_WITH(engine().execute(command(status)).get(), Catch::Contains(root() + " as the working directory"));
  engine().flush_workspace(root()).get();
  std::filesystem::rename(other, root());
  require_reuse_returns();

  sh("cp -r . ../other; git -C ../other checkout -q README.md");
  REQUIRE(::renameat2(AT_FDCWD, other.c_str(), AT_FDCWD, root().c_str(), RENAME_EXCHANGE) == 0);
  CHECK(run(status).type == DecisionType::stale);
  require_reuse_returns();
}

}  // namespace joyride::testing
