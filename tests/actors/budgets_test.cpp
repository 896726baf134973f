#include <catch2/catch.hpp>

#include "tests/actors/test_host.hpp"

namespace joyride::testing {
namespace {

/// Each entry is charged a little under 14 KiB.
struct BudgetHost : TestHost {
  Admission put(const std::string& owner, const std::string& name) {
    engine().begin_task(TaskId(owner), {root()}).get();
    return engine().store(TaskEntry{TaskId(owner), Generation{1}, name, std::string(10'000, 'x')}).get().admission;
  }

  bool has(const std::string& owner, const std::string& name) {
    return engine().lookup(TaskEntryQuery{TaskId(owner), name}).get().index() == 0;
  }
};

}  // namespace

TEST_CASE_METHOD(BudgetHost, "a full kind drops its least recently used entry") {
  config.budgets.per_kind[CacheKind::task_local] = kibibytes(30);
  put("t", "first");
  put("t", "second");
  REQUIRE(has("t", "first"));
  CHECK(put("t", "third") == Admission::stored);
  CHECK(has("t", "first"));
  CHECK_FALSE(has("t", "second"));
  CHECK(count(Reason::trim_lru) == 1);
}

TEST_CASE_METHOD(BudgetHost, "what has expired goes before what is merely old") {
  config.budgets.per_kind[CacheKind::task_local] = kibibytes(30);
  put("t", "old");
  static_cast<void>(
      engine().store(TaskEntry{task, Generation{1}, "brief", std::string(10'000, 'x'), Duration(1)}).get());
  pass(Duration(1));
  put("t", "new");
  CHECK(has("t", "old"));
  CHECK(count(Reason::trim_ttl) == 1);
}

TEST_CASE_METHOD(BudgetHost, "a task that is over its budget pays by itself") {
  config.budgets.per_task = kibibytes(30);
  put("modest", "only");
  for (const auto* name : {"a", "b", "c", "d"}) {
    put("greedy", name);
  }
  CHECK(has("modest", "only"));
  CHECK(report().per_task.at(TaskId("greedy")).entries == 2);
}

TEST_CASE_METHOD(BudgetHost, "pressure on the total takes a failed run before an older result") {
  config.budgets.total = kibibytes(40);
  put("t", "old");
  fill(CommandOutput{1, std::string(10'000, 'x')}, command("whoami"));
  put("t", "new");
  CHECK(has("t", "old"));
  CHECK(report().per_kind[CacheKind::hot_execution].entries == 0);
  CHECK(count(Reason::trim_pressure) == 1);
}

TEST_CASE_METHOD(BudgetHost, "an emergency trim goes down to its target and no further") {
  config.budgets.total = mebibytes(3);
  for (int entry = 0; entry < 200; ++entry) {
    put("t", std::to_string(entry));
  }
  engine().trim(Trim::emergency).get();
  CHECK(report().total.bytes <= kibibytes(1076));
  CHECK(report().total.bytes > kibibytes(1060));
  CHECK(count(Reason::trim_emergency) == 200 - report().total.entries);
}

TEST_CASE_METHOD(BudgetHost, "an entry that could never fit evicts nothing") {
  config.budgets.per_task = kibibytes(12);
  run("pwd");
  CHECK(put("t", "large") == Admission::rejected);
  CHECK(run("pwd").reason == Reason::hit_command);
}

}  // namespace joyride::testing
