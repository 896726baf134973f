#include "policy/shell_line.hpp"
#include "tests/actors/traced_host.hpp"

namespace joyride {

using Catch::Contains;
using testing::TracedHost;

TEST_CASE("a line gives what bash gives, the first time and when its commands are reused") {
  const std::string line = GENERATE(
      "cd src && git status --short 2>&1 | tail -3", "make test; echo $? ${PIPESTATUS[@]}", "make check | cat; exit 7",
      "echo a\njest --ci; echo $?", "./README.md; src/pytest", "A=1 make test > f; cat f", "! make test",
      "make() { echo mine; }; make test", "echo 'make() { echo mine; }' > s; . ./s; make test", "set -x; make test",
      "make test && && ls", "if make test; then", "cat <<E\nmake test\nE\nmake test", "echo make test; echo 'ls'",
      "eval 'make test | tr a-z A-Z' < /dev/null", "[[ a && ls ]] && make test", "a=(ls src); echo ${a[0]}",
      "for ls in make test; do echo $ls; done", "echo in | make test", "(make test) 2>/dev/null; { make test; }",
      "PATH=/nowhere make test", "make test 2>&-", "cat <<E\nx\\\nE\nls\nE", "unset PATH; ls",
      "echo 'ls() { echo mine; }' > s; command . ./s; ls", ". /dev/null; ls src \\", "ulimit -s 64; ls", "set -r; ls",
      "ls; for f in *.txt do echo $f; done", "set -u; unset LINENO; ls",
      "set -E -o pipefail; trap 'echo failed' ERR; ls nope | cat");
  CAPTURE(line);
  TracedHost host;
  host.write("Makefile", "test:\n\t@echo out $$A; echo err >&2\ncheck:\n\t@exit 2\n");
  for (int round = 0; round < 2; ++round) {
    const auto output = host.execute(line).output;
    const auto real = host.bash(line);
    CHECK(output.exit_code == real.exit_code);
    CHECK(output.out == real.out);
    CHECK(output.err == real.err);
  }
}

TEST_CASE("output that cannot be written fails its command, on a miss and on a hit") {
  TracedHost host;
  for (int round = 0; round < 2; ++round) {
    const auto full = host.execute("git log > /dev/full");
    CHECK((full.decisions.front().type == DecisionType::hit) == (round == 1));
    CHECK(full.output.exit_code != 0);
    CHECK_THAT(full.output.err, Contains("No space left"));
    host.execute("git log > /dev/null");
  }
}

TEST_CASE("a check that inherits an ignored signal has a result of its own") {
  TracedHost host;
  host.pass_check("./check.py");
  CHECK(host.pass_check("trap '' INT; ./check.py").type != DecisionType::hit);
}

TEST_CASE("a check is reused whatever surrounds it") {
  const std::string line = GENERATE(
      "make test 2>&1 | grep .", "true && make test > ../log 2>&1; cat ../log", "if make test 2>&1; then :; fi",
      "source /dev/null && { 'eval' 'case a in *) ;; esac' || :; } && eval 'make test 2>&1 | tail -5' < /dev/null",
      "shopt -u extglob\n(\n  trap 'jobs -p > pids' EXIT\nmake test 2>&1 | tail -5\n)\ncode=$?\nexit $code");
  CAPTURE(line);
  TracedHost host;
  host.write("Makefile", "test:\n\t@./check.py\n");
  const auto first = host.execute("make test 2>&1 | tail -20").output;
  CHECK(host.execute(line).output == first);
}

TEST_CASE("each known command in a line has its own decision") {
  TracedHost host;
  const std::string line = "git status | cat; ./check.py; ./check.py --fix";
  host.execute(line);
  const auto decisions = host.execute(line).decisions;
  REQUIRE(decisions.size() == 3);
  CHECK(decisions[0].reason == Reason::hit_command);
  CHECK(decisions[1].reason == Reason::hit_verification);
  CHECK(decisions[2].reason == Reason::not_a_check);
}

TEST_CASE("a command that comes up twice in a line really runs each time") {
  const std::string line =
      GENERATE("for i in 1 2; do ./check.py; done", "./check.py && ./check.py", "./check.py; cd .; ./check.py");
  TracedHost host;
  const auto decisions = host.execute(line).decisions;
  REQUIRE(decisions.size() == 2);
  CHECK(decisions[1].reason == Reason::real_run_requested);
}

TEST_CASE("a check that is given input is not reused") {
  TracedHost host("sys.stdin.read()");
  for (const auto* line : {"./check.py < README.md", "./check.py <<< text", "./check.py < <(:)", "./check.py 3> log"}) {
    CAPTURE(line);
    host.pass_check(line);
    CHECK(host.pass_check(line).type != DecisionType::hit);
  }
}

TEST_CASE("joyride-sh -c reuses checks within a session's workspaces, and says so outside the pipes") {
  TracedHost host;
  host.sh(R"(printf 'test:\n\t@date +%%N\n' | tee Makefile > ../outside/Makefile)");
  const auto socket = host.engine().open_session({host.root()}).get();
  const auto run = [&](const std::string& line, const std::string& task = "a") {
    // Whatever started the tests may have left descriptors open.
    return host.bash("for n in $(seq 3 255); do eval \"exec $n>&-\"; done; JOYRIDE_SOCKET=" + socket +
                     " JOYRIDE_TASK=" + task + " " BUILD_DIR "/joyride-sh -c " + policy::shell_quote(line));
  };
  const auto first = run("make test 2>&1 | cat");
  const auto second = run("make test 2>&1 | cat; exit 4");
  CHECK(second.out == first.out);
  CHECK(second.exit_code == 4);
  CHECK_THAT(second.err, Contains("JOYRIDE_RERUN=1"));
  CHECK(run("make test 2>&1", "b").out != first.out);
  CHECK(run("cd ../outside; make test").out != run("cd ../outside; make test").out);
  host.engine().shut_down().get();
  CHECK(run("make test 2>&1").out != first.out);
}

}  // namespace joyride
