#include <catch2/catch.hpp>

#include "joyride/error.hpp"
#include "search/file_types.hpp"
#include "tests/search/search_world.hpp"

namespace joyride::testing {
namespace {

const ScanOptions live_scan{.cache = ScanCaching::live};

std::string repeated(const std::string& text, std::size_t count) {
  std::string all;
  for (; count > 0; --count) {
    all += text;
  }
  return all;
}

}  // namespace

TEST_CASE("a file as people save it matches like a clean one") {
  SearchWorld world;
  world.write("clean", repeated("filler 😀\n", 30'000) + "café done\n");
  world.sh(R"(sed 's/$/\r/' clean > crlf; iconv -t UTF-16 crlf > utf16; printf '\xef\xbb\xbf' | cat - clean > bom
              (printf '\xfe\xff'; iconv -t UTF-16BE clean) > utf16be; iconv -c -t LATIN1 clean > latin1 || true)");
  if (GENERATE(false, true)) {
    world.build_index();
  }
  for (const auto* pattern : {"^café done$", R"(\b\w{4} \w{4}\b)", "(?i)CAFÉ"}) {
    CHECK(lines_of(world.grep({pattern, live_scan})) == Texts{"bom:30001:café done", "clean:30001:café done",
                                                              "crlf:30001:café done", "latin1:30001:caf\xe9 done",
                                                              "utf16:30001:café done", "utf16be:30001:café done"});
  }
  for (const auto& file : world.grep({.pattern = "^filler( 😀| )$", .output = GrepOutput::counts}).files) {
    CHECK(file.count == 30'000);
  }
}

TEST_CASE("a match is found at every distance from the end of a file") {
  SearchWorld world;
  constexpr std::size_t files = 200;
  // Enough text comes first for every way of scanning to be used.
  world.write("a", repeated("filler\n", 1'000'000));
  for (std::size_t number = 0; number < files; ++number) {
    world.write("f" + std::to_string(number),
                std::string(50 + number, '.') + "setImmediate" + std::string(number % 70, '.'));
  }
  for (const auto* pattern : {"setImmediate", "readFileSync|setImmediate|WeakRef", "s[^b]{2,9}d", R"(te\.*$)"}) {
    CHECK(world.grep({pattern}).files.size() == files);
  }
}

TEST_CASE("the index spares the files that cannot match") {
  SearchWorld world;
  for (int number = 0; number < 50; ++number) {
    world.write(std::to_string(number), "nothing of interest\n");
  }
  world.write("wanted", "a needle, and 0123456789abcdef\n");
  world.build_index();
  for (const auto* pattern : {"needle", "(?i)NEEDLE|haystack", R"(\w+eedle\b)", "[0-9a-f]{16}"}) {
    const auto result = world.grep({pattern, live_scan});
    CHECK(paths_of(result.files) == Texts{"wanted"});
    CHECK(result.files_read == 1);
  }
}

TEST_CASE("past the index's budget, files are read") {
  SearchWorld world;
  world.settings.index_budget = 2000;
  for (int number = 100; number < 400; ++number) {
    world.write(std::to_string(number), "word" + std::to_string(number) + "\n");
  }
  world.build_index();
  CHECK(world.cache().status().index_bytes < 3000);
  CHECK(lines_of(world.grep({"word(100|399)", live_scan})) == Texts{"100:1:word100", "399:1:word399"});
}

TEST_CASE("a file with a NUL is named and not shown, wherever the NUL is") {
  SearchWorld world;
  world.write("late", "needle\n" + repeated("filler\n", 50'000) + '\0');
  world.write("early", std::string("\0\1", 2) + "néedle needle");
  if (GENERATE(false, true)) {
    world.build_index();
  }
  const auto result = world.grep({.pattern = "needle", .scan = live_scan, .output = GrepOutput::files});
  CHECK(result.files.empty());
  CHECK(result.binary_matches == Texts{"early", "late"});
  CHECK(world.grep({"néedle", live_scan}).binary_matches == Texts{"early"});
}

TEST_CASE("files that change under a search are skipped or read afresh") {
  SearchWorld world;
  for (const auto* name : {"gone", "pipe", "short"}) {
    world.write(name, repeated("filler\n", 50'000) + "needle\n");
  }
  world.build_index();
  world.sh("rm gone pipe; mkfifo pipe; echo needle > short");
  const auto result = world.grep({"needle", live_scan});
  CHECK(lines_of(result) == Texts{"short:1:needle"});
  CHECK(result.facts.skipped == 2);
}

TEST_CASE("a limit keeps the first matches with their context") {
  SearchWorld world;
  world.write("a", "x\n1\nx\n2\n");
  world.write("b", "x\n3\n4\nx\n");
  const auto result = world.grep({.pattern = "x", .scan = {.limit = 3}, .lines_before = 1, .lines_after = 1});
  CHECK(lines_of(result) == Texts{"a:1:x", "a-2-1", "a:3:x", "a-4-2", "b:1:x", "b-2-3"});
  CHECK(result.facts.truncated);
  CHECK_FALSE(world.grep({"x", {.limit = 4}}).facts.truncated);
}

TEST_CASE("a long line is cut around its match, between characters") {
  SearchWorld world;
  world.write("a", repeated("日", 9000) + " needle " + repeated("日", 9000));
  const auto line = world.grep({GENERATE("needle", R"(\bneedle\b)")}).files.at(0).lines.at(0);
  CHECK(line.cut);
  CHECK(line.text.size() <= 4096);
  CHECK_THAT(line.text, Catch::StartsWith("日") && Catch::Contains("needle") && Catch::EndsWith("日"));
}

TEST_CASE("a pattern that makes backtracking explode is answered") {
  SearchWorld world;
  world.write("a", std::string(200'000, 'a') + "!\n");
  CHECK(world.grep({"^(a+)+$"}).files.empty());
  CHECK(world.grep({".{1500,}"}).files.size() == 1);
}

TEST_CASE("each file type chooses the files that ripgrep's does") {
  SearchWorld world;
  world.sh(
      "mkdir d; for name in $(rg --type-list | cut -d: -f2 | tr -d ' ' | tr '*,' 'x\\n' | grep -v '[][]') x.c x.cpp "
      "Makefile; do echo x > d/$name; done");
  for (const auto& type : search::file_types) {
    const std::string name(type.name);
    const auto ours = paths_of(world.grep({.pattern = "x", .types = {name}}).files);
    // The edges of the lists differ from one version of ripgrep to the next.
    const auto theirs = world.listed_by("rg -l0 x -t " + name);
    CAPTURE(name);
    CHECK((theirs.empty() || std::ranges::find_first_of(ours, theirs) != ours.end()));
    CHECK(ours.size() <= theirs.size() + 4);
  }
}

TEST_CASE("a bad request gets an error that names it") {
  SearchWorld world;
  for (const auto* pattern : {"a(", "a)", "[a", "*a", "a{", "a{3,1}", "[z-a]", "\\", "\\q", "(a)\\1", "(?=a)", "a\\nb",
                              "\\p{Nothing}", "\\x{110000}", "(?z)", "((a{999}){999}){999}"}) {
    CHECK_THROWS_WITH(world.grep({pattern}), Catch::Contains(pattern));
  }
  CHECK_THROWS_AS(world.grep({std::string(100'000, '(')}), Error);
  CHECK_THROWS_WITH(world.grep({"a", {.path = "no/such"}}), Catch::Contains("no/such"));
  CHECK_THROWS_WITH(world.grep({.pattern = "a", .types = {"cobalt"}}), Catch::Contains("cobalt"));
  for (const auto* glob : {"{a,b", "[a", "../*"}) {
    CHECK_THROWS_WITH(world.glob({glob}), Catch::Contains(glob));
  }
}

}  // namespace joyride::testing
