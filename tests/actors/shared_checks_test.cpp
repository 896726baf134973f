#include "actors/shared_checks.hpp"

#include <catch2/catch.hpp>

#include "tests/support/sandbox.hpp"

namespace joyride::testing {

TEST_CASE("a check serves only the lookups that arrived before it, and only for the same facts") {
  const Sandbox box;
  const auto facts_now = [&] {
    policy::PathFacts facts;
    facts.add(workspace::observe(box.path("name"), policy::Aspect::kind));
    return facts;
  };
  box.sh("mkdir name");
  const auto as_folder = facts_now();
  box.sh("rmdir name");
  const auto as_missing = facts_now();

  actors::SharedChecks checks;
  CHECK(checks.stamps_hold(as_missing, 1, 2));
  CHECK_FALSE(checks.stamps_hold(as_folder, 2, 2));
  box.sh("touch name");
  CHECK(checks.stamps_hold(as_missing, 2, 3));
  CHECK_FALSE(checks.stamps_hold(as_missing, 3, 3));
}

}  // namespace joyride::testing
