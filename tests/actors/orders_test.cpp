// The actors run on CAF's deterministic scheduler here, and a seed chooses which one takes each step.
#include <catch2/catch.hpp>
#include <random>
#include <set>

#include "actors/runtime.hpp"
#include "tests/actors/test_host.hpp"

namespace joyride::testing {
namespace {

using namespace actors;

/// Notes an answer at the moment when an actor gives it.
template <class T>
struct Probe : ReplyChannel<T> {
  explicit Probe(std::function<void(T)> on_answer) : observe(std::move(on_answer)) {}
  bool give(T value) override {
    observe(std::move(value));
    return true;
  }
  void refuse(std::exception_ptr /*error*/) override { FAIL("a request was refused"); }

  std::function<void(T)> observe;
};

class Race {
 public:
  explicit Race(unsigned seed) : random_(seed) {
    auto config = patient_config();
    config.budgets.artifact_count = 2;
    runtime_ = start_runtime(config, nullptr);
    runtime_->to_lifecycle(BeginTask{task_, "/", {}, false, std::make_shared<Probe<Generation>>([](auto) {})});
    store(CacheKind::task_local);
    store(CacheKind::scratch_artifact);
    finish();
  }
  ~Race() { runtime_->stop(); }

  void run() {
    std::vector<std::function<void()>> requests{
        [&] { look_up(); },
        [&] { look_up(); },
        [&] { store(CacheKind::task_local); },
        [&] { store(CacheKind::scratch_artifact); },
        [&] { store(CacheKind::scratch_artifact); },
        [&] {
          runtime_->to_lifecycle(StartTrim{true, std::make_shared<Probe<Done>>([](auto) {})});
        },
        [&] { cancel(); },
        [&] { cancel(); },
    };
    std::ranges::shuffle(requests, random_);
    for (const auto& request : requests) {
      request();
      for (auto steps = random_() % 4; steps > 0 && runtime_->runnable() > 0; --steps) {
        runtime_->step(random_() % runtime_->runnable());
      }
    }
    finish();
    REQUIRE(open_requests_ == 0);
    REQUIRE(cleanups_ == artifacts_);
  }

  std::set<Reason> reasons;

 private:
  void finish() {
    while (runtime_->runnable() > 0) {
      runtime_->step(random_() % runtime_->runnable());
    }
  }

  template <class T>
  Reply<T> expect(std::function<void(T)> check) {
    ++open_requests_;
    return std::make_shared<Probe<T>>([this, check](T answer) {
      --open_requests_;
      check(std::move(answer));
    });
  }

  void store(CacheKind kind) {
    const bool is_artifact = kind == CacheKind::scratch_artifact;
    auto entry = std::make_shared<policy::Entry>(policy::Entry{.key = key_,
                                                               .stamp = {.generation = Generation{1}},
                                                               .cost = {kind, policy::Safety::task_local, 1000},
                                                               .expires_at = Time::max(),
                                                               .versions = is_artifact ? 9U : 1U});
    if (is_artifact) {
      entry->cleanup = [this] { ++cleanups_; };
    }
    auto reply = expect<Receipt>([this, is_artifact](const Receipt& receipt) {
      reasons.insert(receipt.decision.reason);
      CHECK_FALSE((cancelled_ && receipt.admission == Admission::stored));
      artifacts_ += is_artifact && receipt.admission == Admission::stored ? 1 : 0;
    });
    runtime_->to_lifecycle(
        StartStore{std::make_shared<Deposit>(Deposit{.task = task_, .entry = entry, .reply = reply})});
  }

  void look_up() {
    auto reply = expect<Finding>([this](const Finding& found) {
      reasons.insert(found.decision.reason);
      CHECK_FALSE((cancelled_ && found.entry));
    });
    const Query query{.claim = {.task = task_, .workspace = "/", .key = key_}, .reply = reply};
    runtime_->to_lifecycle(StartLookup{std::make_shared<Query>(query)});
  }

  void cancel() {
    runtime_->to_lifecycle(AdvanceTask{task_, OldEntries::remove, nullptr, expect<Generation>([this](Generation) {
                                         cancelled_ = true;
                                         CHECK(cleanups_ == artifacts_);
                                       })});
  }

  std::mt19937 random_;
  std::shared_ptr<Runtime> runtime_;
  TaskId task_{"t"};
  policy::Key key_ = policy::make_key(policy::KeySpace::task_local, "k");
  bool cancelled_ = false;
  int open_requests_ = 0;
  int artifacts_ = 0;
  int cleanups_ = 0;
};

}  // namespace

TEST_CASE("in any order of cancel, store, evict and flush, nothing old outlives the cancel's answer") {
  std::set<Reason> reasons;
  for (unsigned seed = 0; seed < 1500; ++seed) {
    CAPTURE(seed);
    Race race(seed);
    race.run();
    reasons.merge(race.reasons);
  }
  // The orders that matter did come up.
  CHECK(reasons == std::set{Reason::hit_entry, Reason::no_entry, Reason::task_generation_changed, Reason::stored,
                            Reason::late_write});
}

}  // namespace joyride::testing
