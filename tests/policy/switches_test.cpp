#include "policy/switches.hpp"

#include <catch2/catch.hpp>

namespace joyride::policy {

TEST_CASE("each variable switches its own feature off") {
  using enum CacheKind;
  const auto [variable, kind, reason] = GENERATE(table<std::string, CacheKind, Reason>({
      {"JOYRIDE_COMMAND_REUSE=0", hot_execution, Reason::command_reuse_disabled},
      {"JOYRIDE_COMMAND_REUSE_DISABLED=1", hot_execution, Reason::command_reuse_disabled},
      {"JOYRIDE_VERIFICATION_CACHE=Off", verification, Reason::verification_disabled},
      {"JOYRIDE_SEARCH_CACHE_DISABLED=true\r", workspace_index, Reason::search_disabled},
      {"JOYRIDE_SCRATCH_CACHE=no", scratch_artifact, Reason::scratch_disabled},
  }));
  const auto switches = restricted({}, Environment({variable}));
  CHECK(switched_off(switches, kind).value().reason == reason);
  CHECK_FALSE(switched_off(switches, task_local));
}

TEST_CASE("the mode has its aliases, and can only be turned down") {
  const auto mode_for = [](Mode configured, const std::string& value) {
    return restricted({configured}, Environment({"JOYRIDE_MODE=" + value})).mode;
  };
  CHECK(mode_for(Mode::enabled, "") == Mode::enabled);
  CHECK(mode_for(Mode::enabled, "observe") == Mode::diagnostics_only);
  CHECK(mode_for(Mode::enabled, "OFF") == Mode::disabled);
  CHECK(mode_for(Mode::disabled, "on") == Mode::disabled);
}

TEST_CASE("a value that is not understood disables the cache and is named") {
  const std::string variable = GENERATE("JOYRIDE_MODE=of", "JOYRIDE_SEARCH_CACHE=maybe");
  const auto switches = restricted({}, Environment({variable}));
  CHECK(switches.mode == Mode::disabled);
  CHECK_FALSE(switches.command_reuse);
  CHECK(switches.problems == std::vector{variable + " is not understood"});
}

TEST_CASE("the environment's digest covers every variable but the volatile ones, in any order") {
  const auto digest = Environment({"A=1", "B=2", "SHLVL=1"}).digest();
  CHECK(digest == Environment({"B=2", "OLDPWD=/x", "A=1"}).digest());
  CHECK(digest != Environment({"A=1", "B=3"}).digest());
  CHECK(digest != Environment({"A=1", "B=2", "C="}).digest());
}

}  // namespace joyride::policy
