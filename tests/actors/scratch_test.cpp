#include <catch2/catch.hpp>
#include <future>

#include "tests/actors/test_host.hpp"

namespace joyride::testing {
namespace {

struct ScratchHost : TestHost {
  std::shared_ptr<std::atomic<int>> cleanups = std::make_shared<std::atomic<int>>();

  ScratchArtifact artifact(const std::function<void()>& also = [] {}) const {
    return {task, Generation{1}, "log", "/tmp/x", kibibytes(1), std::chrono::hours(1), [count = cleanups, also] {
              ++*count;
              also();
            }};
  }

  Reason admit(const ScratchArtifact& scratch) { return engine().store(scratch).get().decision.reason; }
};

}  // namespace

TEST_CASE_METHOD(ScratchHost, "an artifact that is turned away stays the caller's") {
  using Spoil = void (*)(ScratchArtifact&);
  const auto [spoil, reason] = GENERATE(table<Spoil, Reason>({
      {[](ScratchArtifact& each) { each.task = {}; }, Reason::missing_owner_task},
      {[](ScratchArtifact& each) { each.time_to_live = {}; }, Reason::missing_ttl},
      {[](ScratchArtifact& each) { each.cleanup = nullptr; }, Reason::missing_cleanup_handler},
      {[](ScratchArtifact& each) { each.size = {}; }, Reason::oversized},
      {[](ScratchArtifact& each) { each.size = mebibytes(2); }, Reason::oversized},
      {[](ScratchArtifact& each) { each.content = "PASSWORD=hunter2"; }, Reason::secret_detected},
      {[](ScratchArtifact& each) { each.generation = Generation{9}; }, Reason::late_write},
  }));
  auto scratch = artifact();
  spoil(scratch);
  CHECK(admit(scratch) == reason);
  engine().shut_down().get();
  CHECK(*cleanups == 0);
}

TEST_CASE_METHOD(ScratchHost, "scratch artifacts can be switched off") {
  config.switches.scratch_cache = false;
  CHECK(admit(artifact()) == Reason::scratch_disabled);
}

TEST_CASE_METHOD(ScratchHost, "whatever removes an artifact runs its handler once") {
  config.budgets.emergency_target = 0;
  REQUIRE(admit(artifact()) == Reason::stored);
  REQUIRE(admit(artifact()) == Reason::stored);
  CHECK(*cleanups == 0);
  const auto way = GENERATE(range(0, 5));
  if (way == 0) {
    engine().cancel_task(task).get();
  } else if (way == 1) {
    engine().end_task(task).get();
  } else if (way == 2) {
    engine().trim(Trim::emergency).get();
  } else if (way == 3) {
    pass(std::chrono::hours(1));
    engine().trim(Trim::expired).get();
  } else {
    engine().shut_down().get();
  }
  CHECK(*cleanups == 2);
  engine().shut_down().get();
  CHECK(count(Reason::cleanup_success) == 2);
}

TEST_CASE_METHOD(ScratchHost, "an artifact expires while nobody uses the cache") {
  config.clock = std::chrono::steady_clock::now;
  std::promise<void> cleaned;
  auto brief = artifact([&] { cleaned.set_value(); });
  brief.time_to_live = std::chrono::milliseconds(1);
  admit(brief);
  cleaned.get_future().get();
  engine().shut_down().get();
  CHECK(*cleanups == 1);
}

TEST_CASE_METHOD(ScratchHost, "the number of artifacts is bounded") {
  config.budgets.artifact_count = 3;
  for (int each = 0; each < 5; ++each) {
    admit(artifact());
  }
  engine().trim(Trim::expired).get();
  CHECK(report().total.entries == 3);
  CHECK(*cleanups == 2);
}

TEST_CASE_METHOD(ScratchHost, "a handler that throws is counted, and reuse goes on") {
  admit(artifact([] { throw 7; }));
  engine().cancel_task(task).get();
  CHECK(count(Reason::cleanup_failure) == 1);
  CHECK(run("pwd").reason == Reason::no_entry);
}

TEST_CASE_METHOD(ScratchHost, "a handler that hangs holds up neither the cancel nor the other handlers") {
  config.cleanup_deadline = std::chrono::milliseconds(1);
  std::promise<void> release;
  std::promise<void> other;
  admit(artifact([released = release.get_future().share()] { released.wait(); }));
  admit(artifact([&] { other.set_value(); }));
  CHECK(engine().cancel_task(task).get() == Generation{2});
  other.get_future().get();
  CHECK(run("pwd").reason == Reason::no_entry);
  release.set_value();
}

TEST_CASE_METHOD(ScratchHost, "a handler may call the engine, even to cancel its own task") {
  config.cleanup_deadline = std::chrono::milliseconds(1);
  std::promise<Generation> inner;
  admit(artifact([&] { inner.set_value(engine().cancel_task(task).get()); }));
  engine().cancel_task(task).get();
  CHECK(inner.get_future().get() == Generation{3});
}

}  // namespace joyride::testing
