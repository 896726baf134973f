#include "workspace/path_observer.hpp"

#include <catch2/catch.hpp>

#include "tests/support/sandbox.hpp"

namespace joyride::workspace {

using policy::Aspect;

TEST_CASE("a fact breaks on exactly the changes that its aspect can see") {
  const auto [path, aspect, change, breaks] = GENERATE(table<std::string, Aspect, std::string, bool>({
      {"d/f", Aspect::content, "cp -p d/f old; echo 2 > d/f; touch -r old d/f", true},
      {"d/f", Aspect::content, "echo 2 > d/f; echo 1 > d/f", false},
      {"d/f", Aspect::content, "chmod +x d/f", true},
      {"d/f", Aspect::identity, "echo 2 > d/f", true},
      {"d/f", Aspect::metadata, "touch -d 2001-01-01 d/f", true},
      {"d/f", Aspect::kind, "echo 22 > d/f", false},
      {"d/new", Aspect::kind, "touch d/new", true},
      {"d", Aspect::listing, "touch d/new", true},
      {"d", Aspect::listing, "echo 2 > d/f; touch d/new; rm d/new", false},
  }));
  CAPTURE(path, aspect, change);
  const testing::Sandbox box;
  box.write("d/f", "1\n");
  policy::PathFacts facts;
  facts.add(observe(box.path(path), aspect));
  REQUIRE(changed_paths(facts, Scrutiny::same_now).empty());
  box.sh(change);
  CHECK(changed_paths(facts, Scrutiny::same_now).size() == (breaks ? 1 : 0));
}

}  // namespace joyride::workspace
