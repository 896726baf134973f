#include <catch2/catch.hpp>
#include <filesystem>
#include <future>
#include <thread>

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

TEST_CASE("a live glob follows at once a git folder that arrives, and a folder's time") {
  TestHost host;
  host.sh("mkdir build; mv .git ../outside/git; mkdir -p ../outside/git/objects/{10..99}/{1..9}");
  const auto folders = [&] {
    const ScanOptions live{.cache = ScanCaching::live, .task = host.task};
    return host.engine().glob({"./*/", live, std::nullopt, true}).get().entries;
  };
  while (host.engine().glob({"*", {.cache = ScanCaching::live, .task = host.task}}).get().facts.freshness !=
         Freshness::live) {
  }
  for (const std::string touched : {"src", "build"}) {
    host.sh("touch -d 2001-01-01 src build; touch " + touched);
    CHECK(folders().at(0).path == touched);
  }
  std::filesystem::rename(host.path("../outside/git"), host.path(".git"));
  CHECK(folders().size() == 1);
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

TEST_CASE("a live search that nobody waits for runs all the same") {
  TestHost host;
  auto search = host.engine().grep({"alpha", {.cache = ScanCaching::live, .task = host.task}});
  while (host.count(Reason::stored) == 0) {
  }
  const auto result = std::move(search).get();
  CHECK(result.files.size() == 1);
}

TEST_CASE("a search's callback gets its result or its error, on another thread") {
  TestHost host;
  const auto cache = GENERATE(ScanCaching::off, ScanCaching::live);
  const auto by_callback = [&](const std::string& pattern, const std::string& path) {
    const auto told = std::make_shared<std::promise<std::string>>();
    const auto tell = [told, caller = std::this_thread::get_id()](Pending<GrepResult> ready) {
      try {
        told->set_value(caller == std::this_thread::get_id() ? "no other thread"
                                                             : std::move(ready).get().files.at(0).path);
      } catch (const Error& error) {
        told->set_value(error.what());
      }
    };
    auto answer = told->get_future();
    host.engine().grep({pattern, {.path = path, .cache = cache, .task = host.task}}).then(tell);
    return answer.get();
  };
  CHECK(by_callback("alpha", "") == "src/a.txt");
  CHECK_THAT(by_callback("(", ""), Catch::Contains("bad pattern"));
  CHECK_THAT(by_callback("alpha", "nowhere"), Catch::Contains("nowhere"));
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
