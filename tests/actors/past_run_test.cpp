#include "tests/actors/traced_host.hpp"

namespace joyride {

using Catch::Contains;
using testing::TracedHost;

TEST_CASE("a failed run can be read again, with whether its inputs have changed") {
  TracedHost host("open('README.md').read()\nfor n in range(1, 1001): print('line', n)\nsys.exit(3)");
  CHECK_THROWS_WITH(host.engine().read_output({host.task}).get(), Contains("no failed run"));
  host.execute("./check.py 2>&1 | tail -1");
  const auto read = [&](Excerpt excerpt, const std::string& pattern = "") {
    return host.engine().read_output({host.task, "./check.py | cat", excerpt, 2, pattern}).get();
  };
  const auto run = read(Excerpt::tail);
  CHECK(run.text == "line 999\nline 1000\n");
  CHECK(run.exit_code == 3);
  CHECK(run.total_lines == 1001);
  CHECK(run.inputs == InputState::unchanged);
  CHECK_THAT(read(Excerpt::head).text, Catch::EndsWith("\nline 1\n"));
  CHECK(read(Excerpt::matches, "^line 5.5$").text == "line 505\nline 515\n");
  CHECK_THROWS_WITH(read(Excerpt::matches, "("), Contains("malformed"));
  CHECK_THROWS_WITH(host.engine().read_output({host.task, "pytest"}).get(), Contains("of that command"));
  host.write("README.md", "other");
  CHECK(read(Excerpt::tail).changed == "README.md");
}

TEST_CASE("a failed run can be read again when a flag rules out its reuse") {
  TracedHost host;
  host.sh(R"(printf '#!/bin/sh\necho "$1"; exit 1\n' > ../outside/bin/pytest; chmod +x ../outside/bin/pytest)");
  host.execute("pytest -q");
  host.execute("pytest --lf");
  CHECK(host.engine().read_output({host.task}).get().text == "--lf\n");
}

TEST_CASE("a failed run that printed a secret cannot be read again") {
  TracedHost host("print('ghp_' + 'aB3' * 12); sys.exit(1)");
  host.execute();
  CHECK_THAT(host.engine().read_output({host.task}).get().text, Catch::StartsWith("[The output was not kept"));
}

}  // namespace joyride
