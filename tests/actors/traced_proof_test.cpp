#include <sys/socket.h>

#include "tests/actors/traced_host.hpp"
#include "workspace/frame_socket.hpp"

namespace joyride {

using Catch::Contains;
using testing::TracedHost;

TEST_CASE("a traced check is reused until something that it saw changes") {
  const auto [setup, script, change, named] = GENERATE(table<std::string, std::string, std::string, std::string>({
      {"echo 1 > n", "open('n').read()", "cp -p n m; echo 2 > n; touch -r m n", "n"},
      {"echo 1 > ../outside/n", "open('../outside/n').read()", "echo 2 > ../outside/n", "outside/n"},
      {"", "os.path.exists('new/deep/f')", "mkdir -p new/deep; touch new/deep/f", "new/deep/f"},
      {"", "os.path.exists('README.md/f')", "rm README.md; mkdir README.md; touch README.md/f", "README.md/f"},
      {"", "os.listdir('src')", "touch src/c.txt", "src"},
      {"", "os.path.getsize('README.md')", "echo more >> README.md", "README.md"},
      {"", "os.path.getmtime('README.md')", "touch -d 2001-01-01 README.md", "README.md"},
      {"ln -s src link", "open('link/a.txt').read()", "cp -r src copy; ln -sfn copy link", "link"},
      {"ln -s src/deep link", "open('link/../a.txt').read()", "echo 2 > src/a.txt", "src/a.txt"},
      {"", "os.open('a.txt', 0, dir_fd=os.open('src', 0))", "echo 2 > src/a.txt", "src/a.txt"},
      {"", "open('/proc/self/cwd/src/a.txt').read()", "echo 2 > src/a.txt", "src/a.txt"},
      {"", "os.system('cd src && cat a.txt')", "echo 2 > src/a.txt", "src/a.txt"},
      {"cp /bin/sh sh; echo '#!./sh' > s; chmod +x s", "os.system('./s')", "echo >> sh", "sh"},
      {"", "open('report', 'w').write('x')", "rm report", "report"},
      {"", "open('t', 'w').write('x'); os.rename('t', 'report')", "echo 2 > report", "report"},
      {"", "os.mkdir('lock'); os.rmdir('lock')", "mkdir lock", "lock"},
      {"mkdir -p go/telemetry; touch go/telemetry/x", "open('go/telemetry/x')", "echo 2 > go/telemetry/x",
       "telemetry/x"},
      {"mkdir .mypy_cache", "os.path.exists('.mypy_cache/off')", "touch .mypy_cache/off", ".mypy_cache/off"},
      {"mkdir out", "os.path.exists('out/.rustc_info.json'); open('out/app', 'w')", "echo 2 > out/app", "out/app"},
      {"", "os.system('ls -A src')", "mkdir src/__pycache__", "src"},
      {"", "os.listdir('src'); os.system('ls -A src')", "mkdir src/.pytest_cache", "src"},
      {"", "os.system('rm -rf .pytest_cache')", "mkdir .pytest_cache", ".pytest_cache"},
      {"mkdir -p .pytest_cache/d", "os.listdir('.pytest_cache/d')", "touch .pytest_cache/d/x", ".pytest_cache/d"},
      {"mkdir .package-cache; touch .package-cache/x", "open('.package-cache/x')", "echo 2 > .package-cache/x",
       ".package-cache/x"},
      {"touch m.py", "os.system('/usr/bin/python3 -m py_compile m.py')", "for f in __pycache__/*; do echo > $f; done",
       ".pyc"},
      {"mkdir node_modules", "os.system('rm -rf node_modules/.vite')", "mkdir node_modules/.vite",
       "node_modules/.vite"},
      {"mkdir -p ../outside/pytest-of-me/pytest-1; touch ../outside/pytest-of-me/pytest-1/f",
       "os.system('cat ../outside/pytest-of-me/pytest-1/f')", "echo 2 > ../outside/pytest-of-me/pytest-1/f",
       "pytest-1/f"},
      {"mkdir .pytest_cache; touch .pytest_cache/log", "os.system('test -f .pytest_cache/log')", "rm .pytest_cache/log",
       ".pytest_cache/log"},
      {"echo 1 > db", "open('db', 'r+').write('1')", "echo 2 > db", "db"},
  }));
  CAPTURE(script, change);
  TracedHost host(script);
  host.sh(setup);
  REQUIRE(host.pass_check().reason == Reason::no_entry);
  host.sh("echo other > src/deep/b.txt; touch check.py");
  host.require_hit();
  host.sh(change);
  const auto decision = host.execute().decisions.front();
  CHECK(decision.type == DecisionType::stale);
  CHECK_THAT(decision.message, Catch::EndsWith(named));
}

TEST_CASE("fstat costs no traced call after the first run, and a lookup with its flag is still seen") {
  // Two runs with so many traced calls would stop the tracing.
  TracedHost host(R"(import ctypes
folder, empty_path = os.open('src', 0), 0x1000
for _ in range(40000): os.fstat(folder)
assert ctypes.CDLL(None).fstatat(folder, b'a.txt', ctypes.create_string_buffer(256), empty_path) == 0)");
  host.pass_check();
  for (int run = 0; run < 2; ++run) {
    host.sh("echo more >> src/a.txt");
    CHECK(host.pass_check().type == DecisionType::stale);
  }
  host.require_hit();
}

TEST_CASE("what a check does within itself does not bar reuse") {
  const std::string script = GENERATE(
      "import tempfile\nwith tempfile.TemporaryDirectory() as d: open(d + '/f', 'w').write('x')",
      "import socket\ns = socket.create_server(('127.0.0.1', 0)); socket.create_connection(s.getsockname())",
      "import socket\ns = socket.socket(socket.AF_UNIX); s.bind('s'); s.listen()\n"
      "socket.socket(socket.AF_UNIX).connect('s'); os.remove('s')",
      "os.makedirs('.pytest_cache', exist_ok=True); open('.pytest_cache/log', 'a').write('x'); os.listdir('.')",
      "open('/proc/self/status').read(); open('/proc/meminfo').read(); open('/dev/urandom', 'rb').read(1)",
      "assert 'TracerPid:\\t0\\n' in open('/proc/self/status').read()",
      "import subprocess\np = subprocess.Popen(['sleep', '60']); p.kill(); p.wait()",
      "import signal\nsignal.signal(signal.SIGALRM, lambda *_: None); signal.setitimer(signal.ITIMER_REAL, 5e-4, "
      "5e-4)\n"
      "found = all(os.path.exists('src') for _ in range(5000)); signal.setitimer(signal.ITIMER_REAL, 0); assert found",
      "import ctypes\nif os.fork() == 0: os._exit(ctypes.CDLL(None).ptrace(0, 0, 0, 0))\nassert os.wait()[1] == 0");
  CAPTURE(script);
  TracedHost host(script);
  const auto first = host.execute();
  CAPTURE(first.output.err, first.decisions.front().message);
  CHECK(host.execute().output == first.output);
  host.require_hit();
}

TEST_CASE("a run that cannot be reused says why") {
  const auto [script, reason, named] = GENERATE(table<std::string, Reason, std::string>({
      {"open('README.md', 'a').write('x')", Reason::changed_own_input, "README.md"},
      {"os.makedirs('out/tmp', exist_ok=True); os.path.exists('out/.rustc_info.json'); open('out/tmp/log', "
       "'a').write('x')",
       Reason::changed_own_input, "out/tmp"},
      {"os.remove('README.md')", Reason::changed_own_input, "README.md"},
      {"open('out', 'w'); os.remove('out'); os.mkdir('out')", Reason::changed_own_input, "out"},
      {"try: os.rename('gone', 'README.md')\nexcept OSError: open('README.md', 'a').write('x')",
       Reason::changed_own_input, "README.md"},
      {"os.rename('src', 'x'); open('x/a.txt').read(); os.rename('x', 'src')", Reason::changed_own_input, "src"},
      {"import socket; socket.socket(socket.AF_UNIX).connect('server')", Reason::unprovable_input, "socket server"},
      {"os.kill(os.getppid(), 0)", Reason::unprovable_input, "did not start"},
      {"os.path.exists('jest-config'); open('jest.config.js').read()", Reason::not_a_check,
       "onlyFailures in jest.config.js"},
      {"os.makedirs('out/state', exist_ok=True); os.path.exists('out/.rustc_info.json'); open('out/state/db', "
       "'a').write('x')",
       Reason::changed_own_input, "out/state"},
      {"os.makedirs('.pytest_cache/d', exist_ok=True); open('.pytest_cache/d/n', 'a').write('x')",
       Reason::changed_own_input, ".pytest_cache/d"},
      {"os.system('ls -A'); os.makedirs('.mypy_cache', exist_ok=True); os.system('echo >> .mypy_cache/n')",
       Reason::changed_own_input, ".mypy_cache"},
      {R"(os.system('mkdir -p out/debug; touch out/.rustc_info.json out/debug/.cargo-lock; cp -n /bin/tee out/debug')
os.system('echo | out/debug/tee -a out/debug/db'))",
       Reason::changed_own_input, "out/debug/db"},
      {"os.system('MAKEFLAGS=-B make -f /dev/null test 2>/dev/null')", Reason::real_run_requested, "-B in MAKEFLAGS"},
      {"os.makedirs('out/__pycache__', exist_ok=True)", Reason::changed_own_input, "out"},
      {"os.stat('README.md'); os.utime('README.md')", Reason::changed_own_input, "README.md"},
      {"os.mkdir('t'); os.chdir('t'); os.rmdir('../t'); open('../README.md')", Reason::unprovable_input, "deleted"},
      {"os.listdir('/proc')", Reason::unprovable_input, "/proc"},
      {"os.system('make -B -f /dev/null test 2>/dev/null')", Reason::real_run_requested, "-B"},
      {"os.system('PYTEST_ADDOPTS=--lf /bin/true')", Reason::not_a_check, "--lf in PYTEST_ADDOPTS"},
      {"os.system('sleep 2 >/dev/null 2>&1 &')", Reason::left_process, "sleep"},
      {"print('line\\n' * 200000)", Reason::oversized, "output"},
  }));
  CAPTURE(script);
  TracedHost host(script);
  host.write("jest.config.js", "module.exports = {onlyFailures: true}");
  const workspace::Descriptor server(::socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0));
  const auto address = workspace::socket_address(host.path("server")).value();
  REQUIRE(::bind(server.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address) == 0);
  REQUIRE(::listen(server.get(), 8) == 0);
  const auto decision = host.pass_check();
  CHECK(decision.reason == reason);
  CHECK_THAT(decision.message, Contains(named));
  CHECK(host.execute().decisions.front().type != DecisionType::hit);
}

TEST_CASE("an input that someone else changes during the run voids it") {
  TracedHost host("open('README.md').read(); print('read', flush=True)\nwhile not os.path.exists('go'): pass");
  const auto edit = [&](Stream, std::string_view bytes) {
    if (bytes.find("read") != std::string_view::npos) {
      host.write("README.md", "other");
      host.write("go", "");
    }
  };
  const auto decision = host.engine().execute(host.command("./check.py"), {.on_output = edit}).get().decisions.front();
  CHECK_THAT(decision.message, Contains("README.md, during the run"));
  CHECK(host.pass_check().type != DecisionType::hit);
}

TEST_CASE("a library that someone else changes during the run makes no hit") {
  const std::string change = GENERATE("echo 2 > lib/n", "touch lib/missing", "cp -r lib new; mv lib old; mv new lib");
  TracedHost host(R"(import signal
signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGUSR1])
open('../outside/lib/n').read(); os.path.exists('../outside/lib/missing')
print('pid', os.getpid(), flush=True); signal.sigwait([signal.SIGUSR1]))");
  host.write("../outside/lib/n", "1");
  std::string printed;
  const auto run_with = [&](const std::string& edit) {
    const auto on_output = [&](Stream, std::string_view bytes) {
      printed += bytes;
      if (const auto at = printed.find("pid "); at != std::string::npos && printed.ends_with('\n')) {
        host.sh("cd ../outside; " + edit + "; kill -USR1 " + std::exchange(printed, "").substr(at + 4));
      }
    };
    return host.engine().execute(host.command("./check.py"), {.on_output = on_output}).get().decisions.front();
  };
  CAPTURE(change);
  run_with(change);
  CHECK(run_with("true").type != DecisionType::hit);
}

TEST_CASE("going back to an earlier state hits, however many failures came between") {
  TracedHost host("assert open('n').read() == 'good'");
  host.write("n", "good");
  host.pass_check();
  for (const auto* text : {"1", "2", "3", "4", "5"}) {
    host.write("n", text);
    REQUIRE(host.execute().output.exit_code == 1);
  }
  host.write("n", "good");
  host.require_hit();
}

TEST_CASE("a check that has failed on the same inputs is not reused") {
  // JoyRide's own variables are no part of the key, so this one stands in for chance.
  const std::string on_failure =
      GENERATE("pass", "print('ghp_' + 'aB3' * 12)", "print('line\\n' * 200000)", "os.listdir('/proc')");
  CAPTURE(on_failure);
  TracedHost host("if 'JOYRIDE_RERUN' in os.environ: " + on_failure + "; sys.exit(1)");
  if (GENERATE(true, false)) {
    host.pass_check();
    host.require_hit();
  }
  REQUIRE(host.execute("JOYRIDE_RERUN=1 ./check.py").output.exit_code == 1);
  for (int run = 0; run < 6; ++run) {
    CHECK(host.pass_check().reason == Reason::flaky);
  }
}

TEST_CASE("tracing stops for a lasting reason, and is tried again later") {
  TracedHost host("os.listdir('/proc')");
  host.pass_check();
  host.pass_check();
  const auto decision = host.pass_check();
  CHECK(decision.reason == Reason::tracing_stopped);
  CHECK_THAT(decision.message, Contains("/proc"));
  host.write("check.py", "#!/bin/sh\n");
  host.pass(std::chrono::minutes(11));
  host.pass_check();
  host.require_hit();
}

}  // namespace joyride
