#include "workspace/child_process.hpp"

#include <sys/wait.h>

#include <catch2/catch.hpp>
#include <csignal>
#include <gsl/util>

#include "joyride/error.hpp"

namespace joyride::workspace {
namespace {

Program bash_program(const std::string& line) {
  return {{"bash", "-c", line}, "/", {"PATH=/usr/bin:/bin"}};
}

}  // namespace

TEST_CASE("a program's streams and status come back as a shell would report them") {
  CHECK(collect_output(bash_program("cat; echo out; echo err >&2; exit 3"), {}) == CommandOutput{3, "out\n", "err\n"});
  CHECK(collect_output(bash_program("kill -9 $$"), {}).exit_code == 137);
  CHECK(collect_output(bash_program("yes | head -1; echo ${PIPESTATUS[0]}"), {}).out == "y\n141\n");
}

TEST_CASE("a stop reaches descendants that left the group, lost their parent and ignore SIGTERM") {
  std::stop_source stop;
  std::string pid;
  const auto on_output = [&](Stream, std::string_view bytes) {
    pid = bytes;
    stop.request_stop();
  };
  const auto exit = run_process(
      bash_program("(setsid bash -c 'trap \"\" TERM; echo $$; exec tail -f /dev/null' &); tail -f /dev/null"),
      {.on_output = on_output, .stop = stop.get_token()});
  CHECK(exit.ending == Ending::cancelled);
  CHECK(exit.code != 0);
  CHECK(::kill(std::stoi(pid), 0) != 0);
}

TEST_CASE("a timeout never reads as success") {
  const auto exit = run_process(bash_program("trap 'exit 0' TERM; tail -f /dev/null"),
                                {.timeout = std::chrono::milliseconds(20), .on_output = [](auto, auto) {}});
  CHECK(exit.ending == Ending::timed_out);
  CHECK(exit.code != 0);
}

TEST_CASE("the exit status survives a host that ignores or reaps its children") {
  const auto reap = [](int) {
    while (::waitpid(-1, nullptr, WNOHANG) > 0) {
    }
  };
  const auto previous = std::signal(SIGCHLD, GENERATE(true, false) ? SIG_IGN : +reap);
  const auto restore = gsl::finally([&] { std::signal(SIGCHLD, previous); });
  CHECK(collect_output(bash_program("/bin/false || exit 7"), {}).exit_code == 7);
}

TEST_CASE("a program that cannot be started is an error that names it") {
  CHECK_THROWS_WITH(collect_output({{"no-such-shell"}, "/", {}}, {}), Catch::Contains("cannot start no-such-shell"));
}

}  // namespace joyride::workspace
