// A command does under the tracer what it does without.
#include "tests/actors/traced_host.hpp"

namespace joyride {

using Catch::Contains;
using testing::TracedHost;

TEST_CASE("the end of a child, which a process ignores, cuts none of its calls short") {
  // The reader goes on only when the writer waits and has been stopped for the signal once more.
  const std::string call = GENERATE("assert libc.write(ours.fileno(), bytes(size), size) == size",
                                    "ours.setsockopt(1, socket.SO_RCVTIMEO, struct.pack('ll', 60, 0)); assert "
                                    "libc.read(ours.fileno(), bytes(8), 1) == 1");
  TracedHost host(R"(import ctypes, signal, socket, struct
libc, size, writer, (ours, theirs) = ctypes.CDLL(None), 1 << 22, os.getpid(), socket.socketpair()
def status(name): return [l.split()[1] for l in open(f'/proc/{writer}/status') if l.startswith(name)][0]
if os.fork() == 0:
  ours.close()
  for _ in range(3):
    while status('State') != 'S': pass
    switches = status('voluntary')
    os.kill(writer, signal.SIGCHLD)
    while status('voluntary') == switches: pass
  theirs.send(b'x')
  while theirs.recv(size): pass
  os._exit(0)
)" + call + "\nours.shutdown(socket.SHUT_WR); os.wait()");
  CAPTURE(call);
  host.pass_check();
}

TEST_CASE("a check that needs what the filter withholds starts again untraced") {
  TracedHost host("import ctypes; ctypes.CDLL(None).syscall(317, 1, 8, 1); print('done')");
  const auto first = host.execute();
  CHECK_THAT(first.output.out, Catch::EndsWith("done\n"));
  CHECK_THAT(first.output.err, Contains("again untraced"));
  CHECK(first.decisions.front().reason == Reason::not_traced);
  const auto second = host.execute();
  CHECK(second.output.err.empty());
  CHECK(second.decisions.front().reason == Reason::tracing_stopped);
}

TEST_CASE("a check that a signal ends takes its runner with it, and is not reused") {
  TracedHost host("os.kill(os.getpid(), 15)");
  CHECK(host.execute().output.exit_code == 128 + 15);
  CHECK(host.execute().decisions.front().type != DecisionType::hit);
}

TEST_CASE("a check whose reader leaves is cut short, and not reused") {
  TracedHost host("import signal; signal.signal(13, lambda *_: os._exit(0))\nwhile True: print('x' * 99)");
  CHECK(host.pass_check("./check.py 2>&1 | head -1").reason == Reason::interrupted);
}

TEST_CASE("a check that writes to a file loses no output, traced or not") {
  TracedHost host(
      R"(os.execvp('node', ['node', '-e', 'console.log("x".repeat(1 << 22) + "\\nend"); process.exit()']))");
  host.link_node();
  for (const std::string flag : {"", "--fix"}) {
    CHECK(host.execute("./check.py " + flag + " > ../log; tail -1 ../log").output.out == "end\n");
  }
}

}  // namespace joyride
