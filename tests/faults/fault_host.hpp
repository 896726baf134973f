#pragma once

#include <catch2/catch.hpp>

#include "tests/actors/test_host.hpp"

namespace joyride::testing {

class FaultHost : public TestHost {
 public:
  static constexpr const char* status = "git status --short";

  /// Lets the engine's pause after a fault go by, and requires hits that follow an edit.
  void require_reuse_returns() {
    pass(std::chrono::seconds(6));
    run(status);
    run(status);
    REQUIRE(run(status).reason == Reason::hit_command);
    write("new-" + std::to_string(++edits_), "");
    REQUIRE(run(status).type == DecisionType::stale);
    REQUIRE_FALSE(report().degraded_reason);
  }

  /// The command runs and is right, and its decision and the report both name the cause.
  void require_unwatched(const std::string& cause) {
    for (int time = 0; time < 2; ++time) {
      const auto decision = run(status);
      REQUIRE(decision.reason == Reason::unwatched);
      REQUIRE_THAT(decision.message, Catch::Contains(cause));
    }
    REQUIRE_THAT(report().workspaces.at(0).obstacle, Catch::Contains(cause));
  }

 private:
  int edits_ = 0;
};

}  // namespace joyride::testing
