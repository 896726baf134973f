#include <sys/wait.h>

#include <future>
#include <thread>

#include "tests/faults/fault_host.hpp"
#include "tests/faults/isolation.hpp"

namespace joyride::testing {
namespace {

/// Its clock, which the actors read, can throw at them or hold them up.
class TreacherousHost : public FaultHost {
 public:
  TreacherousHost() {
    config.clock = [state = state_, honest = config.clock, caller = std::this_thread::get_id()] {
      if (std::this_thread::get_id() != caller) {
        state->is_stuck.wait(true);
        if (state->calls_until_throw.fetch_sub(1) == 1) {
          throw std::runtime_error("the clock broke");
        }
      }
      return honest();
    };
  }
  ~TreacherousHost() { set_stuck(false); }

  void throw_at_call(int number) {
    // Its answer comes behind the scanner's work on earlier changes, which reads the clock too.
    engine().scan_status(root()).get();
    state_->calls_until_throw = number;
  }
  /// Whether it has thrown. It will not do so later.
  bool disarm() { return state_->calls_until_throw.exchange(0) <= 0; }
  void set_stuck(bool stuck) {
    state_->is_stuck = stuck;
    state_->is_stuck.notify_all();
  }

  TaskEntry entry() const { return {task, Generation{1}, "name", "value"}; }
  const TaskEntryQuery query{task, "name"};

 private:
  struct State {
    std::atomic<int> calls_until_throw = 0;
    std::atomic<bool> is_stuck = false;
  };
  std::shared_ptr<State> state_ = std::make_shared<State>();
};

}  // namespace

TEST_CASE_METHOD(TreacherousHost, "an actor that throws suspends reuse, says why, and recovers") {
  require_reuse_returns();
  throw_at_call(1);
  const auto lookup = engine().lookup(command(status)).get();
  CHECK(decision_of(lookup).reason == Reason::internal_failure);
  CHECK(decision_of(lookup).fallback == Fallback::disable_active_reuse);
  CHECK(report().degraded_reason == "the clock broke");
  CHECK(run(status).reason == Reason::cache_degraded);
  require_reuse_returns();
  CHECK(report().last_failure == "the clock broke");
}

TEST_CASE_METHOD(TreacherousHost, "wherever an exception strikes a command's lookup or store, the command is right") {
  require_reuse_returns();
  for (int call = 1;; ++call) {
    CAPTURE(call);
    write("file-" + std::to_string(call), "");
    throw_at_call(call);
    run(status);
    run(status);
    if (!disarm()) {
      REQUIRE(call > 5);
      break;
    }
    pass(std::chrono::seconds(6));
  }
  require_reuse_returns();
}

TEST_CASE_METHOD(TreacherousHost, "a store that fails is rejected, and its artifact stays the caller's") {
  std::atomic<int> cleanups = 0;
  throw_at_call(GENERATE(1, 2));
  const ScratchArtifact artifact{
      task, Generation{1}, "file", "", ByteCount{1}, std::chrono::hours(1), [&] { ++cleanups; }};
  CHECK(engine().store(artifact).get().decision.reason == Reason::internal_error);
  engine().shut_down().get();
  CHECK(cleanups == 0);
}

TEST_CASE_METHOD(TreacherousHost, "actors that are stuck hold a request up to its deadline and no longer") {
  config.request_deadline = std::chrono::milliseconds(20);
  engine();
  set_stuck(true);
  SECTION("for a caller that waits") {
    CHECK(decision_of(engine().lookup(query).get()).reason == Reason::internal_failure);
  }
  SECTION("for a caller that is called back") {
    std::promise<Reason> reason;
    engine().store(entry()).then([&](auto done) {
      set_stuck(false);
      reason.set_value(std::move(done).get().decision.reason);
    });
    CHECK(reason.get_future().get() == Reason::internal_error);
  }
  set_stuck(false);
  CHECK(report().degraded_reason == "a request missed its deadline");
}

TEST_CASE_METHOD(TreacherousHost, "past the limit on requests in flight a lookup is a miss at once") {
  REQUIRE(engine().store(entry()).get().admission == Admission::stored);
  set_stuck(true);
  std::vector<Pending<Lookup<std::string>>> waiting;
  while (waiting.size() < limits::requests_in_flight) {
    waiting.push_back(engine().lookup(query));
  }
  CHECK(decision_of(engine().lookup(query).get()).reason == Reason::too_many_requests);
  CHECK(engine().store(TaskEntry{task, Generation{1}, "other", "value"}).get().admission == Admission::rejected);
  set_stuck(false);
  for (auto& lookup : waiting) {
    static_cast<void>(std::move(lookup).get());
  }
  CHECK(decision_of(engine().lookup(query).get()).reason == Reason::hit_entry);
}

TEST_CASE("in a forked child commands run and nothing is reused, and the parent goes on hitting") {
  auto host = std::make_unique<FaultHost>();
  host->require_reuse_returns();
  auto ticket = host->ticket<std::string>(TaskEntryQuery{host->task, "name"});
  in_child_process([&] {
    REQUIRE(host->run(FaultHost::status).reason == Reason::disabled);
    const auto receipt = host->engine().store(std::move(ticket), "value").get();
    REQUIRE(receipt.admission == Admission::disabled);
    REQUIRE(host->report().switches.mode == Mode::disabled);
    host->engine().cancel_task(host->task).get();
    host->engine().shut_down().get();
    std::destroy_at(&host->engine());
    host->write("from-the-child", "");
  });
  CHECK(host->run(FaultHost::status).type == DecisionType::stale);
  CHECK(host->run(FaultHost::status).reason == Reason::hit_command);
}

TEST_CASE("a host that reaps or ignores every child gets exit statuses and hits") {
  const bool ignores = GENERATE(false, true);
  in_child_process([&] {
    FaultHost host;
    const auto reap = [](int) {
      while (::waitpid(-1, nullptr, WNOHANG) > 0) {
      }
    };
    const auto before = ::signal(SIGCHLD, ignores ? SIG_IGN : +reap);
    const auto execute = [&](const std::string& line) { return host.engine().execute(host.command(line)).get(); };
    REQUIRE(execute("git branch | cat; exit 7").output == CommandOutput{7, "* main\n"});
    execute("git branch");
    REQUIRE(execute("git branch").decisions.at(0).reason == Reason::hit_command);
    REQUIRE(::signal(SIGCHLD, before) == (ignores ? SIG_IGN : +reap));
  });
}

}  // namespace joyride::testing
