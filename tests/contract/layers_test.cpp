#include <re2/re2.h>

#include <catch2/catch.hpp>

#include "policy/words.hpp"
#include "tests/contract/source_files.hpp"

namespace joyride::testing {
namespace {

std::vector<std::string> includes_in(const std::string& text) {
  static const RE2 directive(R"((?m)^\s*#\s*include\s*([<"][^>"]+))");
  std::vector<std::string> found;
  std::string include;
  for (re2::StringPiece rest(text); RE2::FindAndConsume(&rest, directive, &include);) {
    found.push_back(include);
  }
  return found;
}

}  // namespace

TEST_CASE("includes go one way between the folders") {
  constexpr std::string_view layers = "policy workspace search runner messages actors hosts tests bench ..";
  const auto [folder, allowed] = GENERATE(table<std::string, std::string>({
      {"include", ""},
      {"policy", "policy"},
      {"workspace", "policy workspace"},
      {"search", "policy workspace search"},
      {"runner", "policy workspace runner"},
      {"messages", "policy workspace search messages"},
      {"actors", "policy workspace search messages actors"},
      {"hosts", "hosts"},
      {"examples", ""},
  }));
  for (const auto& [path, text] : source_files(folder)) {
    for (const auto& include : includes_in(text)) {
      const auto target = include.substr(1, include.find('/') - 1);
      CAPTURE(path, include);
      CHECK((!policy::lists(layers, target) || policy::lists(allowed, target)));
      CHECK((target != "caf" || path == "actors/runtime.cpp"));
    }
  }
}

TEST_CASE("the public headers need only the standard library") {
  for (const auto& [path, text] : source_files("include")) {
    for (const auto& include : includes_in(text)) {
      CAPTURE(path);
      CHECK_THAT(include, Catch::Matches(R"(<[a-z_]+|"joyride/\w+\.hpp)"));
    }
  }
}

TEST_CASE("policy does no input or output, and reads no clock") {
  static const RE2 forbidden(R"(<(?:fstream|iostream|filesystem|unistd\.h|fcntl\.h)>|_clock::now\()");
  for (const auto& [path, text] : source_files("policy")) {
    CAPTURE(path);
    CHECK_FALSE(RE2::PartialMatch(text, forbidden));
  }
}

}  // namespace joyride::testing
