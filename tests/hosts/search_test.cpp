#include <catch2/catch.hpp>

#include "tests/hosts/program.hpp"

namespace joyride::testing {

TEST_CASE("joyride grep prints and exits as ripgrep does") {
  Sandbox sandbox;
  sandbox.make_repository();
  sandbox.write("src/c.py", "one\nAlpha beta\ntwo\nthree\nfour\nalphabet a.b [x,y]\n-v\néalpha\nalpha\n");
  sandbox.write("build/out.txt", "alpha\n");
  sandbox.write("[slug]/page", "alpha\n");
  sandbox.write(".hidden", "alpha\n");
  const auto grep = joyride_program + " grep ";
  for (const std::string arguments : {"alpha",
                                      "-n alpha src",
                                      "-in ALPHA ./src/ README.md",
                                      "-S alpha src/c.py",
                                      "-wn alpha",
                                      "-F a.b",
                                      "-l alpha",
                                      "-c alpha",
                                      "-c alpha src/c.py",
                                      "-e two -e beta src",
                                      "-e -v",
                                      "-- -v",
                                      "'[x,y]'",
                                      "-e '[x,y]'",
                                      "-t py alpha",
                                      "-g '*.{txt,md}' -g '!deep' a",
                                      "-g 'src/*.py' alpha src",
                                      "-g 'src/**/*.txt' -l e src/deep",
                                      "-g '*/*.txt' -l a $PWD/src",
                                      "-g '!**/src/deep/**' -l e src",
                                      "alpha '[slug]' src",
                                      "-n -C1 -i alpha",
                                      "-A1 -B2 four",
                                      "-m1 alpha",
                                      "--hidden alpha",
                                      "--no-ignore alpha",
                                      "alpha build",
                                      "''",
                                      "absent",
                                      "'a('",
                                      "alpha src no/such"}) {
    CAPTURE(arguments);
    const auto ours = sandbox.bash(grep + arguments);
    const auto theirs = sandbox.bash("rg --sort path -g '!.git' " + arguments);
    CHECK(ours.out == theirs.out);
    CHECK(ours.exit_code == theirs.exit_code);
  }
}

TEST_CASE("joyride grep's globs start at the current directory when it searches above that") {
  Sandbox sandbox;
  sandbox.write("[slug]/src/a.c", "x\n");
  sandbox.write("src/b.c", "x\n");
  const auto grep = "cd '[slug]' && " + joyride_program + " grep -l x .. -g ";
  CHECK(sandbox.sh(grep + "'src/*.c'") == "../[slug]/src/a.c\n");
  CHECK(sandbox.sh(grep + "'!src/*.c'") == "../src/b.c\n");
  CHECK(sandbox.sh(grep + "'*.c'") == "../[slug]/src/a.c\n../src/b.c\n");
}

TEST_CASE("joyride glob and find print paths that are valid from the current directory") {
  Sandbox sandbox;
  sandbox.make_repository();
  CHECK(sandbox.sh(joyride_program + " glob '*.txt' src") == "src/a.txt\nsrc/deep/b.txt\n");
  CHECK(sandbox.sh(joyride_program + " find dpb --type file") == "src/deep/b.txt\n");
  CHECK(sandbox.sh(joyride_program + " glob \"$PWD/src/*.txt\"") == "src/a.txt\n");
  sandbox.sh("ln -s $PWD ../outside/link");
  CHECK(sandbox.sh(joyride_program + " glob \"${PWD%/*}/outside/link/src/*.txt\"") == "src/a.txt\n");
  CHECK_THAT(sandbox.bash(joyride_program + " glob \"$PWD/**/*.txt\" src").err, Catch::Contains("must lie inside"));
  for (const std::string slip : {"!*.txt", "src//a.txt", "src/../*.md", "src/..", "src/./*.txt"}) {
    CHECK_THAT(sandbox.bash(joyride_program + " glob '" + slip + "'").err, Catch::Contains("bad glob"));
  }
  CHECK(sandbox.bash(joyride_program + " glob '*.none'").exit_code == 1);
}

TEST_CASE("over JSON, each line of context comes once") {
  Sandbox sandbox;
  sandbox.write("a", "1\nx\n3\n4\nx\n");
  const auto replies = json_lines(
      sandbox.sh(R"(echo '{"id": 1, "method": "search.grep", "params": {"pattern": "x", "context": 1}}' | )" +
                 joyride_program + " serve"));
  CHECK(replies.at(0)["result"]["matches"] == Json::parse(R"([
    {"path": "a", "line": 2, "text": "x", "before": [{"line": 1, "text": "1"}], "after": [{"line": 3, "text": "3"}]},
    {"path": "a", "line": 5, "text": "x", "before": [{"line": 4, "text": "4"}]}])"));
}

}  // namespace joyride::testing
