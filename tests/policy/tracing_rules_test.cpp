#include <catch2/catch.hpp>

#include "policy/hidden_flags.hpp"
#include "policy/private_paths.hpp"
#include "policy/tracing_ledger.hpp"

namespace joyride::policy {

using namespace std::chrono_literals;

TEST_CASE("addopts are read in INI and TOML, and only they") {
  const auto [text, refused] = GENERATE(table<std::string, bool>({
      {"[pytest]\naddopts = -q --lf\n", true},
      {"[pytest]\r\naddopts =\r\n  -q\r\n  --lf\r\n", true},
      {"[tool.pytest.ini_options]\naddopts = [\n\"-q\",\n\"--ff\",\n]\n", true},
      {"[pytest]\naddopts = @flags\n", true},
      {"[pytest]\naddopts = -q # --lf\n[other]\nx = --lf\n", false},
  }));
  CAPTURE(text);
  CHECK(refused_addopts(text).has_value() == refused);
}

TEST_CASE("a tool's private path is known by its name and its place") {
  const auto privacy_of = [](std::string_view folder, std::string_view name, const TempFolder& temp = {}) {
    return place_of(folder, name, {}, temp).privacy;
  };
  CHECK(privacy_of("/t/pytest-of-me", "pytest-7") == Privacy::log);
  CHECK(privacy_of("/t/pytest-of-me", "shared.json") == Privacy::none);
  CHECK(place_of("/h/.cargo", ".package-cache").is_owned_by("/usr/bin/cargo"));
  CHECK_FALSE(place_of("/w", ".package-cache").is_owned_by("/usr/bin/node"));
  CHECK(privacy_of("/w", "__pycache__") == Privacy::cache);
  CHECK(privacy_of("/t", "jest_rs", {"/t", 1000}) == Privacy::cache);
  CHECK(privacy_of("/t", "jest_out", {"/t", 1000}) == Privacy::none);
  CHECK(privacy_of("/w", "jest_rs", {"/t", 1000}) == Privacy::none);
  CHECK(privacy_of("/w", ".package-cache.json") == Privacy::none);
  CHECK(privacy_of("/w/Testing/Temporary", "LastTest.log") == Privacy::log);
  CHECK(privacy_of("/w/Testing/Temporary", "image.png") == Privacy::none);
}

TEST_CASE("tracing stops when it has not paid, and never for failures or edits") {
  const Obstacle unsettled{{Reason::changed_own_input}, Obstacle::Outlook::passing};
  const Digest command;
  TracingLedger ledger;
  const auto runs_until_stopped = [&](const std::function<TracedRun(std::uint8_t)>& run) {
    std::uint8_t count = 0;
    for (; count < 50 && !ledger.verdict(command, {}); ++count) {
      ledger.note_run(command, run(count), {});
    }
    return int{count};
  };
  SECTION("failures") {
    CHECK(runs_until_stopped([](auto) {
            return TracedRun{1s, 100, {}, false, Obstacle{{Reason::left_process}}};
          }) == 50);
  }
  SECTION("a build after each edit") {
    CHECK(runs_until_stopped([&](auto edit) { return TracedRun{1s, 100, {{edit}}, true, unsettled}; }) == 50);
  }
  SECTION("a run that never settles") {
    CHECK(runs_until_stopped([&](auto) { return TracedRun{1s, 100, {}, true, unsettled}; }) == 3);
  }
  SECTION("too many calls") {
    CHECK(runs_until_stopped([](auto) { return TracedRun{2s, 200'000, {}, true}; }) == 2);
    ledger.note_hit(command);
    CHECK_FALSE(ledger.verdict(command, {}));
  }
}

TEST_CASE("a proof of 50,000 paths is small and survives the wire") {
  PathFacts facts;
  const auto path = [](int index) {
    return "/home/me/project/node_modules/p" + std::to_string(index / 20) + "/file" + std::to_string(index);
  };
  for (int index = 0; index < 50'000; ++index) {
    facts.add({path(index), Aspect::content, Links::keep, index, Digest{}});
  }
  CHECK(facts.bytes() < 4 << 20);
  const auto wire = to_wire(facts);
  int intact = 0;
  from_wire<PathFacts>(wire).for_each([&](const PathFact& fact) { return fact.path == path(intact) && ++intact > 0; });
  CHECK(intact == 50'000);
  CHECK_THROWS_AS(from_wire<PathFacts>(wire.substr(0, 100)), Error);
}

}  // namespace joyride::policy
