#include "policy/shell_line.hpp"

#include <catch2/catch.hpp>

#include "tests/support/sandbox.hpp"

namespace joyride::policy {

TEST_CASE("plain words are the words that bash passes on") {
  const std::string line = GENERATE("git log HEAD~1 HEAD^ stash@{0} --format=%h",
                                    R"(git log --format='%h $x' "a \"b\" \c" d\ e '')", "\n  ls \\\n -l # a comment\n",
                                    "ls a#b 2 \\* '~' --x=~ \"{a,b}\" [", "'if' x=1", R"(ls 'it'\''s' "\$x")");
  CAPTURE(line);
  const auto words = plain_words(line);
  REQUIRE(words);
  std::string listed;
  for (const auto& word : *words) {
    listed += "<" + word + ">";
  }
  CHECK(testing::Sandbox().sh("printf '<%s>' " + line.substr(line.find_first_not_of('\n'))) == listed);
}

TEST_CASE("a line with any shell syntax has no plain words") {
  const std::string line =
      GENERATE("ls; ls", "ls\nls", "ls | cat", "ls &", "ls > f", "ls 2>&1", "ls $x", "ls \"$(x)\"", "ls `x`", "ls *",
               "ls a?", "ls [ab]", "ls {a,b}", "ls {1..3}", "ls ~", "ls a=~", "A=1 ls", "time ls", "! ls", "(ls)",
               "ls 'open", "ls <(ls)", "ls $'a'", "cat <<E\nx\nE", "ls[ a");
  CAPTURE(line);
  CHECK_FALSE(plain_words(line));
}

TEST_CASE("a quote after the shell's process id is an ordinary quote") {
  CHECK(tokenise(R"(echo $$'\' ';' \')").value().size() == 4);
}

TEST_CASE("a blank line has no words") {
  CHECK(plain_words(" \n# nothing\n") == std::vector<std::string>{});
}

TEST_CASE("a quoted word is read back unchanged") {
  const std::string word = GENERATE("", "it's", "$(x) `y` \\ \"\n*");
  CHECK(plain_words(shell_quote(word)) == std::vector{word});
}

}  // namespace joyride::policy
