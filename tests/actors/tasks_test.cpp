#include <catch2/catch.hpp>
#include <future>

#include "joyride/limits.hpp"
#include "tests/actors/test_host.hpp"

namespace joyride::testing {

TEST_CASE_METHOD(TestHost, "tasks share nothing") {
  run("git status");
  auto other = command("git status");
  other.task = TaskId("other");
  engine().begin_task(other.task, {root()}).get();
  CHECK(fill(CommandOutput{}, other) == Reason::no_entry);
  engine().cancel_task(other.task).get();
  CHECK(run("git status").reason == Reason::hit_command);
}

TEST_CASE_METHOD(TestHost, "a write from before a cancel, flush, bump or end is late") {
  auto early = ticket(command("git status"));
  const auto way = GENERATE(range(0, 5));
  if (way == 0) {
    CHECK(engine().cancel_task(task).get() == Generation{2});
  } else if (way == 1) {
    CHECK(engine().flush_task(task).get() == Generation{2});
  } else if (way == 2) {
    CHECK(engine().bump_generation(task).get() == Generation{2});
  } else if (way == 3) {
    engine().flush_workspace(root()).get();
    CHECK(count(Reason::workspace_flush) == 1);
  } else {
    engine().end_task(task).get();
    CHECK(engine().begin_task(task, {root()}).get() == Generation{2});
  }
  const auto receipt = engine().store(std::move(early), {}).get();
  CHECK(receipt.decision.reason == Reason::late_write);
  CHECK(receipt.decision.fallback == Fallback::reject_artifact);
  CHECK(engine().store(TaskEntry{task, Generation{1}, "a", "b"}).get().decision.reason == Reason::late_write);
  CHECK(engine().store(TaskEntry{task, Generation{2}, "a", "b"}).get().admission == Admission::stored);
}

TEST_CASE_METHOD(TestHost, "a write to an ended task stays late, however many other tasks end") {
  engine().end_task(task).get();
  for (std::size_t number = 0; number < limits::tasks; ++number) {
    const TaskId other(std::to_string(number));
    engine().begin_task(other, {root()}).get();
    engine().end_task(other).get();
  }
  engine().begin_task(task, {root()}).get();
  CHECK(engine().store(TaskEntry{task, Generation{1}, "a", "b"}).get().decision.reason == Reason::late_write);
}

TEST_CASE_METHOD(TestHost, "a ticket of another engine is no good") {
  TestHost other;
  CHECK(engine().store(other.ticket(other.command("pwd")), {}).get().admission == Admission::rejected);
}

TEST_CASE_METHOD(TestHost, "a bump, a new approval boundary and a mark each leave the entry stale, and say so") {
  run("git status");
  engine().bump_generation(task).get();
  CHECK(run("git status").reason == Reason::task_generation_changed);
  CHECK(engine().begin_task(task, {.approval_boundary = "may write"}).get() == Generation{2});
  CHECK(run("git status").reason == Reason::approval_boundary_changed);
  engine().mark_stale(task).get();
  CHECK(run("git status").reason == Reason::marked_stale);
  CHECK(run("git status").reason == Reason::hit_command);
}

TEST_CASE_METHOD(TestHost, "a flush removes more than one chunk, and only of its own workspace") {
  const TaskId elsewhere("elsewhere");
  engine().begin_task(elsewhere, {path("../outside")}).get();
  for (int entry = 0; entry < 200; ++entry) {
    for (const auto& owner : {task, elsewhere}) {
      static_cast<void>(engine().store(TaskEntry{owner, Generation{1}, std::to_string(entry), "x"}).get());
    }
  }
  engine().flush_workspace(root()).get();
  CHECK(report().per_task.at(task).entries == 0);
  CHECK(report().total.entries == 200);
  CHECK(count(Reason::task_flush) == 1);
}

TEST_CASE_METHOD(TestHost, "a cancel returns once the task's commands have stopped, and the task goes on") {
  std::promise<std::string> pid;
  auto running = engine().execute(command("echo $$; exec tail -f /dev/null"),
                                  {.on_output = [&](Stream, auto bytes) { pid.set_value(std::string(bytes)); }});
  const auto process = "/proc/" + std::to_string(std::stoi(pid.get_future().get()));
  engine().cancel_task(task).get();
  CHECK(bash("test -e " + process).exit_code == 1);
  const auto execution = std::move(running).get();
  CHECK(execution.ending == Ending::cancelled);
  CHECK(execution.output.exit_code != 0);
  CHECK(run("pwd").reason == Reason::no_entry);
}

TEST_CASE_METHOD(TestHost, "a callback may block on the engine") {
  std::promise<Reason> inner;
  engine().execute(command("pwd")).then([&](Pending<Execution> first) {
    std::move(first).get();
    inner.set_value(engine().execute(command("pwd")).get().decisions.at(0).reason);
  });
  CHECK(inner.get_future().get() == Reason::hit_command);
}

TEST_CASE_METHOD(TestHost, "after a shutdown nothing is held, and commands still run") {
  run("git status");
  engine().shut_down().get();
  CHECK(report().total.entries == 0);
  CHECK(count(Reason::shutdown) == 1);
  CHECK(run("git status").reason == Reason::disabled);
}

}  // namespace joyride::testing
