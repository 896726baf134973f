#include <catch2/catch.hpp>
#include <csignal>
#include <filesystem>

#include "tests/hosts/program.hpp"

namespace joyride::testing {
namespace {

/// A repository whose `make test` prints another number at each real run.
struct SessionBox : Sandbox {
  SessionBox() {
    make_repository();
    write("Makefile", "test:\n\t@grep -q alpha src/a.txt && date +%s%N\n");
    write("../config.json", R"({"watchPatienceMs": 60000, "requestDeadlineMs": 60000})");
    sh("ln -s " BUILD_DIR "/joyride " BUILD_DIR "/joyride-sh ../outside/bin");
  }

  /// The agent is a bash script, in which $engine is the engine's process.
  Run agent(const std::string& script, const std::string& options = "") const {
    write("../agent", "engine=$(cut -d' ' -f1 /proc/$PPID/task/$PPID/children)\n" + script);
    return bash("joyride session --config ../config.json " + options + " -- /bin/bash ../agent");
  }

  std::size_t real_runs(const std::string& script, const std::string& options = "") const {
    return std::stoul(agent("{ " + script + "; } | sort -u | wc -l", options).out);
  }
};

/// Sends the line on its stdin to the session's JSON socket, and prints the reply.
const std::string ask_socket =
    "perl -MIO::Socket::UNIX -e '$s = IO::Socket::UNIX->new($ARGV[0]); print $s <STDIN>; print scalar <$s>' "
    "${JOYRIDE_SOCKET%/*}/json";

const std::string test_line = "joyride-sh -c 'make test'";

}  // namespace

TEST_CASE_METHOD(SessionBox, "a session passes on the agent's arguments, streams and status, and leaves nothing") {
  const auto run = bash(R"(echo in | joyride session -- bash -c 'cat; echo "$@" >&2; exit 7' - --help '[a,b]' --)");
  CHECK(run.exit_code == 7);
  CHECK(run.out == "in\n");
  CHECK(run.err == "--help [a,b] --\n");
  const auto socket = agent("printf %s $JOYRIDE_SOCKET; test -S $JOYRIDE_SOCKET");
  CHECK(socket.exit_code == 0);
  CHECK_FALSE(std::filesystem::exists(std::filesystem::path(socket.out).parent_path()));
  CHECK(bash("joyride session -- no-such-agent").exit_code == 127);
}

TEST_CASE_METHOD(SessionBox, "the agent gets the descriptors that were meant for it, and not leaked ones") {
  CHECK(sh("joyride session -- bash -c 'cat <&3; { cat <&40; } 2>&- || echo closed' 3<src/a.txt 40<README.md") ==
        "alpha\nclosed\n");
  CHECK(sh("joyride session -- cat <(echo named)") == "named\n");
}

TEST_CASE_METHOD(SessionBox, "signals reach the agent, and its death by one is the session's") {
  CHECK(agent("trap 'exit 9' TERM; bash -c \"kill $PPID\"; while :; do :; done").exit_code == 9);
  CHECK(sh("perl -e 'system qw(joyride session -- sh -c), q(kill -USR1 $$); print $?'") == std::to_string(SIGUSR1));
}

TEST_CASE_METHOD(SessionBox, "a reused test run is announced outside the line's pipes, and can be forced") {
  const auto run = agent("joyride-sh -c 'make test 2>&1 | cat'; joyride-sh -c 'make test 2>&1 | cat'");
  CHECK(run.out.substr(0, run.out.size() / 2) == run.out.substr(run.out.size() / 2));
  CHECK_THAT(run.err, Catch::Contains("JOYRIDE_RERUN=1"));
  CHECK(std::ranges::count(run.err, '\n') == 1);
  CHECK(real_runs(test_line + "; joyride-sh -c 'JOYRIDE_RERUN=1 make test'") == 2);
}

TEST_CASE_METHOD(SessionBox, "a task is named by JOYRIDE_TASK or by the host") {
  const std::string variable = GENERATE("JOYRIDE_TASK", "CLAUDE_CODE_SESSION_ID");
  CHECK(real_runs("for task in a b a b; do " + variable + "=$task " + test_line + "; done") == 2);
  CHECK_THAT(agent(variable + "=mine " + test_line + " >&2; joyride log --json").out,
             Catch::Contains(R"("task":"mine")"));
}

TEST_CASE_METHOD(SessionBox, "nothing is reused outside the session's workspaces") {
  sh("cp -r . ../outside/other");
  const auto script = "cd ../outside/other; " + test_line + "; " + test_line;
  CHECK(real_runs(script) == 2);
  CHECK(real_runs(script, "--root . --root ../outside/other") == 1);
}

TEST_CASE_METHOD(SessionBox, "joyride-sh takes a line alone, and can stand in for bash without staying on PATH") {
  CHECK(real_runs("for run in 1 2; do $CLAUDE_CODE_SHELL_PREFIX 'make test'; done", "--host claude") == 1);
  CHECK(agent("echo through | $CLAUDE_CODE_SHELL_PREFIX cat", "--host claude").out == "through\n");
  CHECK(real_runs("for run in 1 2; do bash -c 'make test'; done", "--host gemini") == 1);
  write("script", "bash -c 'echo $PATH'");
  CHECK(agent("bash script", "--host gemini").out == env()["PATH"] + "\n");
}

TEST_CASE_METHOD(SessionBox, "a check gets a signal once, whether it is sent to the wrapper or to its group") {
  const std::string target = GENERATE("1", "-1");
  const std::string flag = GENERATE("", "--lf");
  // The first signal shows that the wrapper is ready, and a double of the second would come before the last.
  write("../outside/bin/pytest", R"(#!/usr/bin/perl
$| = 1;
$SIG{HUP} = sub { print "reached\n" };
$SIG{USR1} = sub { print "got\n" };
$SIG{USR2} = sub { exit };
print "ready\n";
select undef, undef, undef, 0.01 while 1;
)");
  write("../host", R"(my ($sign, @flag) = @ARGV;
my $pid = open(my $out, '-|') or do { setpgrp; exec 'joyride-sh', '-c', "pytest @flag" };
<$out>;
kill 'HUP', $pid; <$out>;
kill 'USR1', $sign * $pid; print scalar <$out>;
kill 'USR2', $pid; print <$out>;
)");
  CAPTURE(target, flag);
  CHECK(agent("chmod +x ../outside/bin/pytest; perl ../host " + target + " " + flag).out == "got\n");
}

TEST_CASE_METHOD(SessionBox, "a signal to the group reaches a check that timeout has taken out of it") {
  const std::string signal = GENERATE("TERM", "KILL");
  write("Makefile", "test:\n\t@echo ready; sleep 20; echo survived\n");
  write("../host", R"(my $pid = open(my $out, '-|') or do { setpgrp; exec 'joyride-sh', '-c', 'timeout 60 make test' };
print scalar <$out>; kill $ARGV[0], -$pid; print <$out>;
)");
  CHECK(agent("perl ../host " + signal).out == "ready\n");
}

TEST_CASE_METHOD(SessionBox, "a reuse that cannot be announced does not end the line") {
  write("Makefile", "test:\n\t@:\n");
  write("../host", R"(pipe my $in, my $out; close $in; open STDERR, '>&', $out;
system 'joyride-sh', '-c', 'make test; git status > /dev/null; echo done' for 1..3;
)");
  CHECK(agent("perl ../host").out == "done\ndone\ndone\n");
}

TEST_CASE_METHOD(SessionBox, "the stand-in for bash is bash, in a session within a session too") {
  CHECK(agent("timeout 60 joyride session --host gemini -- bash -c 'echo inner'", "--host gemini").out == "inner\n");
  CHECK(agent("JOYRIDE_SHELL=zsh bash -c 'shopt -u extglob'", "--host gemini").exit_code == 0);
  CHECK_THAT(agent("bash --help", "--host gemini").out, Catch::StartsWith("GNU bash"));
}

TEST_CASE_METHOD(SessionBox, "a check is reused under zsh, and on a terminal, which it still sees") {
  CHECK(real_runs("export JOYRIDE_SHELL=zsh; " + test_line + "; " + test_line) == 1);
  write("Makefile", "test:\n\t@test -t 1 && date +clock%N\n");
  write("twice", test_line + "; " + test_line);
  CHECK(agent("script -qec 'bash twice' /dev/null | grep clock | uniq -c | awk '{print $1}'").out == "2\n");
}

TEST_CASE_METHOD(SessionBox, "zsh still sends redirected output down a pipe as well") {
  CHECK(agent("JOYRIDE_SHELL=zsh joyride-sh -c 'ls README.md >../copy | cat'").out == "README.md\n");
}

TEST_CASE_METHOD(SessionBox, "zsh's own `which` answers under zsh") {
  CHECK(agent("JOYRIDE_SHELL=zsh joyride-sh -c 'which cd'").out == "cd: shell built-in command\n");
}

TEST_CASE_METHOD(SessionBox, "a lone read-only command is reused, follows a change, and fails as under bash") {
  const std::string status = "joyride-sh -c 'git status -s'; ";
  CHECK(agent("touch a; " + status + status + "mv a b; " + status + "joyride log | grep -c ^hit").out ==
        "?? Makefile\n?? a\n?? Makefile\n?? a\n?? Makefile\n?? b\n1\n");
  const auto failed = agent("joyride-sh -c 'ls missing'");
  CHECK(failed.exit_code == 2);
  CHECK(failed.err == bash("ls missing").err);
}

TEST_CASE_METHOD(SessionBox, "killing the engine in the middle of a command changes nothing about it") {
  write("Makefile", "test:\n\t@echo before; kill -9 $$ENGINE; cat src/a.txt\n");
  const auto run = agent("ENGINE=$engine " + test_line + "; echo $?; joyride-sh -c 'git ls-files src/a.txt'");
  CHECK(run.out == "before\nalpha\n0\nsrc/a.txt\n");
  CHECK(run.err.empty());
}

TEST_CASE_METHOD(SessionBox, "with a stuck engine, commands and searches simply run") {
  const auto run =
      agent("kill -STOP $engine; joyride-sh -c 'git ls-files src/a.txt'; joyride grep -l beta; joyride status");
  CHECK(run.out == "src/a.txt\nsrc/deep/b.txt\n");
  CHECK_THAT(run.err, Catch::Contains("does not answer"));
}

TEST_CASE_METHOD(SessionBox, "status, explain, log and report say what happened") {
  const auto quiet = test_line + " >&2; ";
  const auto before = quiet + quiet + "echo broken > src/a.txt; " + quiet;
  const auto said = [&](const std::string& view) {
    sh("echo alpha > src/a.txt");
    return agent(before + "joyride " + view).out;
  };
  using Catch::Contains;
  CHECK_THAT(said("status"), Contains("1 of 3 lookups hit"));
  CHECK_THAT(said("explain"), Contains("make ran: An input changed: src/a.txt") && Contains("store.failedRun"));
  CHECK_THAT(said("log"), Contains("hit.verification") && !Contains("\x1b"));
  CHECK_THAT(said("report"), Contains("stale.fileHashChanged") && !Contains("a.txt") && !Contains(root()));
  CHECK_THAT(bash("joyride status").err, Contains("joyride session"));
}

TEST_CASE_METHOD(SessionBox, "searches in a session use its scan, and print what they print outside") {
  write("src/many.txt", "1\nalpha\n3\n4\nalpha \xff\n6\n7\n8\nalpha\n");
  write("../outside/far.txt", "alpha\n");
  const std::string search =
      GENERATE("grep -n -C1 alpha", "grep -c -i ALPHA src", "grep -l -e alpha -e beta -g '*.txt'",
               "grep alpha src/a.txt ../outside", "glob '*.txt' src", "find dpb");
  CAPTURE(search);
  CHECK(agent("joyride " + search).out == sh("joyride " + search));
}

TEST_CASE_METHOD(SessionBox, "a search in a session leaves its scan there") {
  const auto run = agent(R"(joyride glob '*.txt' >&2; echo '{"id": 1, "method": "scan.status"}' | )" + ask_socket);
  CHECK(Json::parse(run.out)["result"]["scans"] == 1);
}

TEST_CASE_METHOD(SessionBox, "the session's socket runs no command, and reads nothing outside") {
  sh("ln -s ../outside link");
  const std::string request = GENERATE(R"("command.execute", "params": {"task": "session", "command": "touch made"})",
                                       R"("search.glob", "params": {"pattern": "*", "path": "link"})",
                                       R"("task.begin", "params": {"task": "x"})");
  write("../request", R"({"id": 1, "method": )" + request + "}\n");
  const auto run = agent(ask_socket + " < ../request");
  CHECK(Json::parse(run.out).contains("error"));
  CHECK_FALSE(std::filesystem::exists(path("made")));
}

TEST_CASE_METHOD(SessionBox, "doctor tries watching and tracing, and says what to do") {
  CHECK(Json::parse(sh("joyride doctor --json"))["tracing"]["works"]);
  const auto run = bash("joyride doctor --root /proc/sys/fs");
  CHECK(run.exit_code == 1);
  CHECK_THAT(run.out, Catch::Contains("FAIL watching") && Catch::Contains("local filesystem"));
}

TEST_CASE_METHOD(SessionBox, "each subcommand's help has an example") {
  const auto listed = sh("joyride --help | sed '1,/^Subcommands:/d' | grep -o '^  [a-z]\\+'");
  std::istringstream names(listed);
  std::size_t count = 0;
  for (std::string name; names >> name; ++count) {
    CHECK_THAT(sh("joyride " + name + " --help"), Catch::Contains("Example"));
  }
  CHECK(count > 10);
}

}  // namespace joyride::testing
