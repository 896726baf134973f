#include <re2/re2.h>

#include <catch2/catch.hpp>
#include <set>

#include "hosts/json/method.hpp"
#include "policy/digest.hpp"
#include "policy/words.hpp"
#include "tests/contract/source_files.hpp"

namespace joyride::testing {

static_assert(!std::is_copy_constructible_v<Ticket<CommandOutput>>, "a ticket is used once");
static_assert(!std::is_convertible_v<Ticket<std::string>, Ticket<CommandOutput>>);
static_assert(!std::is_convertible_v<std::string, TaskId> && !std::is_convertible_v<Generation, ByteCount>);

TEST_CASE("the public API changes only together with api.txt") {
  const auto frozen = project_file("tests/contract/api.txt");
  const auto headers = source_files("include");
  for (auto [path, text] : headers) {
    RE2::GlobalReplace(&text, R"(//.*|\s)", "");
    const auto line = path + " " + policy::Hasher().add(text).finish().hex().substr(0, 16);
    INFO("If hosts that follow the docs keep working, put this in api.txt: " << line);
    CHECK(policy::contains(frozen, line));
  }
  CHECK(policy::split(frozen, '\n').size() == headers.size() + 1);
}

TEST_CASE("each reason has a distinct, specific code, a row in the docs, and a test that names it") {
  const auto page = project_file("docs/reasons.md");
  std::string tests;
  for (const auto& [path, text] : source_files("tests")) {
    tests += text;
  }
#define JOYRIDE_NAME(name, code, meaning) #name,
  constexpr std::array enumerators{JOYRIDE_REASONS(JOYRIDE_NAME)};
#undef JOYRIDE_NAME
  std::set<std::string> codes;
  for (const auto& [reason, view, meaning] : reasons) {
    const std::string code(view);
    CAPTURE(code);
    CHECK(codes.insert(code).second);
    CHECK_THAT(code, Catch::Matches(R"((hit|miss|stale|store|reject|degraded|trim|cleanup|lifecycle)(\.[a-z]\w+)+)"));
    CHECK_THAT(code, !Catch::Matches(R"(\w+\.(unknown|error|failed|invalid|other|skipped))"));
    CHECK(policy::contains(page, "| `" + code + "` | " + std::string(meaning) + " |"));
    const std::string enumerator = enumerators.at(static_cast<std::size_t>(reason));
    CHECK(RE2::PartialMatch(tests, "\\b" + enumerator + "\\b|" + RE2::QuoteMeta(code)));
  }
}

TEST_CASE("each JSON method and parameter is in the docs") {
  const auto pages = project_file("docs/protocol.md") + project_file("docs/search.md");
  for (const auto& method : hosts::all_methods()) {
    const auto words =
        std::string(method.name) + (method.parameters.empty() ? "" : " ") + std::string(method.parameters);
    for (const auto word : policy::split(words, ' ')) {
      CAPTURE(method.name, word);
      CHECK(RE2::PartialMatch(pages, "`" + std::string(word) + "\\??`"));
    }
  }
}

}  // namespace joyride::testing
