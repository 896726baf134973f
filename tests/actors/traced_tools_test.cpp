// The rules for particular tools, tried on the tools themselves.
#include "tests/actors/traced_host.hpp"

namespace joyride {

using testing::TracedHost;

TEST_CASE("a workspace inside a tool's own folder is proven like any other") {
  TracedHost host("assert open('n').read() == 'good'");
  host.write("../outside/pytest-of-me/project/n", "good");
  host.sh("cp check.py ../outside/pytest-of-me/project");
  const TaskId task("inner");
  host.engine().begin_task(task, {host.path("../outside/pytest-of-me/project")}).get();
  Command check{task, "./check.py", "", host.env()};
  check.env["TMPDIR"] = host.path("../outside");
  host.engine().execute(check).get();
  CHECK(host.engine().execute(check).get().decisions.front().reason == Reason::hit_verification);
  host.write("../outside/pytest-of-me/project/n", "bad");
  CHECK(host.engine().execute(check).get().output.exit_code == 1);
}

TEST_CASE("a pytest that was told to run the last failures is not reused, wherever the flag came from") {
  const std::string line =
      GENERATE("/usr/bin/python3 -m pytest -c ci.ini", "/usr/bin/python3 -m pytest -o addopts=--lf", "make test");
  CAPTURE(line);
  TracedHost host;
  host.write("ci.ini", "[pytest]\naddopts = --lf\n");
  host.write("Makefile",
             "test:\n\t/usr/bin/python3 -m pytest --version\n\t/usr/bin/python3 -c 'import pytest; "
             "exit(pytest.main([\"--lf\"]))'\n");
  host.write("test_it.py",
             "import os\ndef test_a(): assert os.path.exists('a')\ndef test_b(): assert os.path.exists('b')\n");
  host.write("b", "");
  REQUIRE(host.execute(line).output.exit_code != 0);
  host.sh("mv b a");
  host.pass_check(line);
  CHECK(host.execute(line).output.exit_code != 0);
}

TEST_CASE("unittest's discovery makes no input of a file, unless a test looks at it too") {
  TracedHost host;
  host.write("test_it.py", "import os, unittest\nclass T(unittest.TestCase):\n  def test(self): os.stat('sized')\n");
  host.write("sized", "");
  host.pass_check("python3 -m unittest");
  host.write("README.md", "other");
  host.require_hit("python3 -m unittest");
  host.write("sized", "more");
  CHECK(host.pass_check("python3 -m unittest").type == DecisionType::stale);
}

TEST_CASE("the collection of pytest makes no input of a file, unless a test looks at it too") {
  TracedHost host;
  host.write(
      "test_it.py",
      "import os\ndef test(): os.path.isdir('sized/bin'); os.path.exists('sized/pyvenv.cfg'); os.stat('sized')\n");
  host.write("sized", "");
  const std::string line = "/usr/bin/python3 -m pytest -q > test.log";
  host.pass_check(line);
  host.pass_check(line);
  host.write("README.md", "other");
  host.require_hit(line);
  host.write("sized", "more");
  CHECK(host.pass_check(line).type == DecisionType::stale);
}

TEST_CASE("pytest is reused among other programs") {
  const auto [recipe, misses] =
      GENERATE(table<std::string, int>({{"true", 1}, {"find . -size +9G", 2}, {"! grep -rq 'FIX''ME' .", 2}}));
  CAPTURE(recipe);
  TracedHost host;
  host.write("Makefile", "test:\n\t/usr/bin/python3 -m pytest -q\n\t" + recipe + "\n");
  host.write("test_it.py", "import os\ndef test(tmp_path): os.system(f'touch {tmp_path}/made')\n");
  for (int run = 0; run < misses; ++run) {
    host.pass_check("make test");
  }
  host.require_hit("make test");
}

TEST_CASE("the search of node for its tests makes no input of a document") {
  TracedHost host;
  host.link_node();
  host.write("it.test.js", "");
  host.pass_check("node --test > test.log");
  host.write("README.md", "other");
  host.require_hit("node --test > test.log");
}

TEST_CASE("a version probe follows a version manager's shim") {
  TracedHost host;
  host.sh(R"(echo v20 > ~/.pin; printf '#!/bin/sh\ncat ~/.pin\n' > ../outside/bin/node; chmod +x ../outside/bin/node)");
  host.run("node --version");
  CHECK(host.run("node --version").type == DecisionType::hit);
  host.sh("echo v22 > ~/.pin");
  CHECK(host.run("node --version").type == DecisionType::stale);
}

}  // namespace joyride
