#include <catch2/catch.hpp>

#include "tests/actors/test_host.hpp"

namespace joyride::testing {

using namespace std::literals;

TEST_CASE_METHOD(TestHost, "a search inside git's own folder, whose changes are passed over, is never reused") {
  CHECK(fill(std::string("found"), SearchQuery{task, "query", GENERATE(".git", ".git/refs")}) ==
        Reason::unprovable_input);
}

TEST_CASE_METHOD(TestHost, "a search misses for the first part of its key that differs from the last one") {
  SearchQuery search{task, "alpha"};
  CHECK(fill("found"s, search) == Reason::search_no_entry);
  CHECK(std::get<Hit<std::string>>(engine().lookup(search).get()).value == "found");
  search.query = "beta";
  CHECK(fill(""s, search) == Reason::search_query_changed);
  search.cwd = "src";
  CHECK(fill(""s, search) == Reason::search_cwd_changed);
  search.include_globs = {"*.txt"};
  CHECK(fill(""s, search) == Reason::search_include_changed);
  search.exclude_globs = {"*.txt"};
  CHECK(fill(""s, search) == Reason::search_exclude_changed);
  search.case_sensitive = false;
  CHECK(fill(""s, search) == Reason::search_options_changed);
  CHECK(fill(""s, search) == Reason::hit_search);
}

TEST_CASE_METHOD(TestHost, "a host's search goes stale with any file that it could have read") {
  sh("mkdir build; ln src/a.txt ../outside/link; git init -q nested");
  const SearchQuery search{task, "alpha"};
  fill(""s, search);
  sh("git branch unseen");
  REQUIRE(fill(""s, search) == Reason::hit_search);
  sh(GENERATE("touch build/o", "echo x >> ../outside/link", "echo src > ../.ignore", "echo src > .git/info/exclude",
              "echo x > nested/.git/info/exclude", "git rm -q --cached README.md",
              "git commit -q --allow-empty -m next"));
  CHECK(decision_of(engine().lookup(search).get()).type == DecisionType::stale);
}

TEST_CASE_METHOD(TestHost, "a search outside the workspace, or with the flag off, gets no ticket") {
  config.switches.search_cache = GENERATE(true, false);
  CHECK(fill(""s, SearchQuery{task, "alpha", "../outside"}) ==
        (config.switches.search_cache ? Reason::unprovable_input : Reason::search_disabled));
  CHECK_FALSE(last_receipt);
}

TEST_CASE_METHOD(TestHost, "file metadata follows the file's content") {
  const FileMetadataQuery outline{task, "src/a.txt", "outline"};
  fill("one line"s, outline);
  sh("touch src/a.txt");
  CHECK(fill(""s, outline) == Reason::hit_entry);
  CHECK(fill(""s, FileMetadataQuery{task, "src/a.txt", "symbols"}) == Reason::no_entry);
  sh("echo more >> src/a.txt");
  CHECK(fill(""s, outline) == Reason::file_changed);
}

TEST_CASE_METHOD(TestHost, "a change that is undone voids a ticket, even for a file that was too new to trust") {
  write("new", "one");
  auto lookup = engine().lookup(FileMetadataQuery{task, "new", "outline"}).get();
  sh("echo two > new; printf one > new; touch -d 2001-01-01 new");
  auto& ticket = std::get<NoHit<std::string>>(lookup).ticket.value();
  const auto receipt = engine().store(std::move(ticket), "of two").get();
  CHECK(receipt.admission == Admission::rejected);
}

TEST_CASE_METHOD(TestHost, "an entry that waits for room does not outlast its rejected replacement") {
  config.budgets.per_task = ByteCount{20'000};
  for (int round = 0; round < 20; ++round) {
    const auto put = [&](const std::string& name, const std::string& value) {
      return engine().store(TaskEntry{task, Generation{1}, name, value});
    };
    std::array stores{put("filler", std::string(15'000, ' ')), put("plan", std::string(8000, ' ')),
                      put("plan", "password=hunter22")};
    for (auto& store : stores) {
      static_cast<void>(std::move(store).get());
    }
    REQUIRE(decision_of(engine().lookup(TaskEntryQuery{task, "plan"}).get()).type != DecisionType::hit);
  }
}

TEST_CASE_METHOD(TestHost, "a diff is named by its two hashes") {
  fill("+x"s, DiffQuery{task, "a", "1", "2"});
  CHECK(fill(""s, DiffQuery{task, "a", "1", "2"}) == Reason::hit_entry);
  CHECK(fill(""s, DiffQuery{task, "a", "2", "1"}) == Reason::no_entry);
  CHECK_THROWS_AS(engine().lookup(DiffQuery{task, "a", "1", ""}).get(), Error);
}

TEST_CASE_METHOD(TestHost, "a workspace that has been deleted is flushed by any spelling of its path") {
  const TaskId inner("inner");
  engine().begin_task(inner, {path("src")}).get();
  sh("rm -r src");
  engine().flush_workspace(path("./src/")).get();
  CHECK(engine().store(TaskEntry{inner, Generation{1}, "name", "value"}).get().decision.reason == Reason::late_write);
}

TEST_CASE_METHOD(TestHost, "a task entry is replaced by its name, and has its own time limit") {
  const auto put = [&](const std::string& name, const std::string& value, Duration time_to_live) {
    return engine().store(TaskEntry{task, Generation{1}, name, value, time_to_live}).get().decision.reason;
  };
  put("plan", "first", 1h);
  put("plan", "second", 1s);
  CHECK(std::get<Hit<std::string>>(engine().lookup(TaskEntryQuery{task, "plan"}).get()).value == "second");
  pass(1s);
  CHECK(decision_of(engine().lookup(TaskEntryQuery{task, "plan"}).get()).reason == Reason::expired);
  CHECK(put("plan", "", 0s) == Reason::missing_ttl);
  put("plan", "third", 1h);
  CHECK(put("plan", "password=hunter22", 1h) == Reason::secret_detected);
  CHECK(decision_of(engine().lookup(TaskEntryQuery{task, "plan"}).get()).reason == Reason::no_entry);
  CHECK(put("apiKey", "anything", 1s) == Reason::secret_detected);
}

}  // namespace joyride::testing
