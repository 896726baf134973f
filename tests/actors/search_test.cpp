#include <catch2/catch.hpp>

#include "tests/actors/test_host.hpp"

namespace joyride::testing {

TEST_CASE("a task's grep is reused until a file that it covers changes") {
  TestHost host;
  GrepRequest request{"alpha", {.cache = ScanCaching::live, .task = host.task}};
  const auto reason = [&] { return host.engine().grep(request).get().decision->reason; };
  CHECK(reason() == Reason::search_no_entry);
  CHECK(reason() == Reason::hit_search);
  host.sh("git commit -q --allow-empty -m again");
  CHECK(reason() == Reason::hit_search);

  host.sh("echo alpha > README.md");
  const auto result = host.engine().grep(request).get();
  CHECK_FALSE(result.decision->reason == Reason::hit_search);
  CHECK(result.files.size() == 2);

  request.exclude_globs = {"*.md"};
  CHECK(reason() == Reason::search_exclude_changed);
  host.engine().cancel_task(host.task).get();
  CHECK(reason() == Reason::search_no_entry);
}

TEST_CASE("a grep that finds a secret is answered and not kept") {
  TestHost host;
  host.write("key", "-----BEGIN RSA PRIVATE KEY-----\n");
  for (int round = 0; round < 2; ++round) {
    const auto result = host.engine().grep({"PRIVATE", {.cache = ScanCaching::live, .task = host.task}}).get();
    CHECK(result.files.size() == 1);
    CHECK(result.decision->reason == Reason::search_no_entry);
  }
}

TEST_CASE("cancelling a task stops its search, and waits for that") {
  TestHost host;
  host.sh("truncate -s 200G sparse");
  auto search = host.engine().grep({"absent", {.task = host.task}});
  host.engine().cancel_task(host.task).get();
  CHECK_THROWS_WITH(std::move(search).get(), Catch::Contains("cancelled"));
}

TEST_CASE("with the cache disabled, searches still answer and nothing is shared") {
  TestHost host;
  host.config.switches.mode = Mode::disabled;
  for (int round = 0; round < 2; ++round) {
    const auto result = host.engine().glob({"*.txt", {.cache = ScanCaching::live, .task = host.task}}).get();
    CHECK(result.entries.size() == 2);
    CHECK(result.facts.freshness == Freshness::scanned);
  }
}

}  // namespace joyride::testing
