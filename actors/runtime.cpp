#include "actors/runtime.hpp"

#include <caf/actor_system.hpp>
#include <caf/actor_system_config.hpp>
#include <caf/policy/unprofiled.hpp>
#include <caf/scheduler/coordinator.hpp>
#include <caf/scheduler/test_coordinator.hpp>
#include <caf/send.hpp>
#include <caf/stateful_actor.hpp>
#include <caf/typed_event_based_actor.hpp>
#include <deque>
#include <latch>
#include <type_traits>

#include "actors/cache.hpp"
#include "actors/classifier.hpp"
#include "actors/handover.hpp"
#include "actors/journal.hpp"
#include "actors/lifecycle.hpp"
#include "actors/run_queue.hpp"
#include "actors/scanner.hpp"
#include "actors/snapshot.hpp"
#include "actors/timers.hpp"
#include "workspace/threads.hpp"

namespace joyride::actors {

/// Marks a message as ours, which CAF then passes on without knowing how to serialise or print it.
template <class Message>
struct Local {
  Message message;
  Handover handover{};
};

}  // namespace joyride::actors

template <class Message>
struct caf::allowed_unsafe_message_type<joyride::actors::Local<Message>> : std::true_type {};

namespace joyride::actors {
namespace {

/// Keeps an actor's exceptions from CAF, which would end it.
template <class State>
class Guarded {
 public:
  template <class... Arguments>
  explicit Guarded(Context& context, Arguments... arguments) : context_(context), state_(context, arguments...) {}

  /// While the state cannot be recovered, messages are dropped, and whoever waits for them falls back.
  void deliver(auto& message) noexcept {
    if (recover() && !attempt([&] { state_.handle(message); })) {
      is_sound_ = false;
      recover();
    }
  }

 private:
  bool recover() {
    return is_sound_ = is_sound_ || attempt([&] { state_.recover(); });
  }

  bool attempt(auto action) noexcept {
    try {
      action();
      return true;
    } catch (...) {
      // The journal would be told of its own failure, without end.
      if constexpr (!std::is_same_v<State, Journal>) {
        context_.report_exception();
      }
      return false;
    }
  }

  Context& context_;
  State state_;
  bool is_sound_ = true;
};

/// A typed CAF actor that hands each message of its interface to `State::handle`.
template <class State, class = typename State::Messages>
class Actor;

template <class State, class... Messages>
class Actor<State, std::variant<Messages...>> {
 public:
  // Given no argument to pass on, spawn() dereferences a null pointer.
  template <class... Arguments>
  Actor(caf::actor_system& system, Context& context, Arguments... arguments)
      : handle_(system.spawn(
            [arguments...](Self self, Context* shared) {
              self->state.kept.emplace(*shared, arguments...);
              self->state.handover.give();
              return behave(self);
            },
            &context)) {}

  void send(std::variant<Messages...> message) const {
    std::visit([&]<class Message>(Message& each) { caf::anon_send(handle_, Local<Message>{std::move(each)}); },
               message);
  }

  void stop() const { caf::anon_send_exit(handle_, caf::exit_reason::user_shutdown); }

 private:
  struct Slot {
    std::optional<Guarded<State>> kept;
    Handover handover;
  };

  using Handle = caf::typed_actor<caf::reacts_to<Local<Messages>>...>;
  using Self = typename Handle::template stateful_pointer<Slot>;

  static typename Handle::behavior_type behave(Self self) {
    // CAF's own handlers print to stdout, and end the actor.
    self->set_default_handler(caf::drop);
    self->set_error_handler([](caf::error&) {});
    self->set_exception_handler([](std::exception_ptr&) { return caf::make_error(caf::sec::runtime_error); });
    return {[self, captures = Handover()](Local<Messages>& local) {
      captures.take();
      local.handover.take();
      self->state.handover.take();
      self->state.kept->deliver(local.message);
      self->state.handover.give();
      local.handover.give();
    }...};
  }

  Handle handle_;
};

constexpr std::size_t scheduler_workers = 2;

/// CAF's work sharing, on a queue that wakes fewer threads. Its work stealing is slower still, and polls when idle.
struct Sharing : caf::policy::unprofiled {
  using coordinator_data = struct Shared {
    explicit Shared(caf::scheduler::abstract_coordinator* /*scheduler*/) {}
    RunQueue<caf::resumable*> queue{scheduler_workers};
    std::latch workers_ready{scheduler_workers};
  };
  using worker_data = struct Own {
    explicit Own(caf::scheduler::abstract_coordinator* /*scheduler*/) {}
    bool is_ready = false;
  };

  void central_enqueue(auto* scheduler, caf::resumable* job) { scheduler->data().queue.push(job); }
  void external_enqueue(auto* worker, caf::resumable* job) { central_enqueue(worker->parent(), job); }
  void internal_enqueue(auto* worker, caf::resumable* job) { central_enqueue(worker->parent(), job); }
  void resume_job_later(auto* worker, caf::resumable* job) { central_enqueue(worker->parent(), job); }
  caf::resumable* dequeue(auto* worker) {
    if (!std::exchange(worker->data().is_ready, true)) {
      // CAF's logger allocates at a worker's first job, outside any handler. That may be long after the start.
      worker->system().logger().thread_local_aid(0);
      worker->parent()->data().workers_ready.count_down();
    }
    return worker->parent()->data().queue.pop();
  }
  void foreach_resumable(auto* /*worker*/, auto /*visit*/) {}
  void foreach_central_resumable(auto* scheduler, auto visit) {
    std::ranges::for_each(std::exchange(scheduler->data().queue.leftovers(), {}), visit);
  }
};

struct SchedulerSettings : caf::actor_system_config {
  explicit SchedulerSettings(bool threaded) {
    if (threaded) {
      module_factories.emplace_back([](auto& system) { return new caf::scheduler::coordinator<Sharing>(system); });
    } else {
      set("scheduler.policy", caf::atom("testing"));
    }
    set("scheduler.max-threads", scheduler_workers);
    // Without a limit, an actor that messages itself never lets another run.
    set("scheduler.max-throughput", 4);
  }
};

class CafRuntime final : public Runtime {
 public:
  CafRuntime(Config config, std::shared_ptr<workspace::WorkerPool> pool)
      : Runtime(std::move(config)), pool_(std::move(pool)), settings_(pool_ != nullptr) {
    for (const auto kind : cache_kinds) {
      caches_.emplace_back(system_, *this, kind);
    }
    if (pool_) {
      static_cast<caf::scheduler::coordinator<Sharing>&>(system_.scheduler()).data().workers_ready.wait();
    }
  }

  void to_lifecycle(ToLifecycle message) override { lifecycle_.send(std::move(message)); }
  void to_classifier(ToClassifier message) override { classifier_.send(std::move(message)); }
  void to_cache(CacheKind kind, ToCache message) override {
    caches_.at(static_cast<std::size_t>(kind)).send(std::move(message));
  }
  void to_snapshot(ToSnapshot message) override { snapshot_.send(std::move(message)); }
  void to_scanner(ToScanner message) override { scanner_.send(std::move(message)); }
  void to_journal(ToJournal message) override { journal_.send(std::move(message)); }
  void after(Duration delay, std::function<void()> action) override {
    if (pool_) {
      timers_.after(delay, std::move(action));
    }
  }

  void stop() override {
    begin_closing();
    if (pool_) {
      pool_->wait_until_idle(config().cleanup_deadline);
    }
    timers_.stop();
    lifecycle_.stop();
    classifier_.stop();
    snapshot_.stop();
    scanner_.stop();
    journal_.stop();
    for (const auto& cache : caches_) {
      cache.stop();
    }
    while (runnable() > 0) {
      step(0);
    }
    system_.await_all_actors_done();
  }

  std::size_t runnable() override { return pool_ ? 0 : stepper().jobs.size() + held_jobs_.size(); }

  void step(std::size_t which) override {
    auto& actors = stepper().jobs;
    if (which < actors.size()) {
      std::swap(actors.front(), actors[which]);
      stepper().run_once();
    } else {
      std::swap(held_jobs_.front(), held_jobs_.at(which - actors.size()));
      const auto job = std::move(held_jobs_.front());
      held_jobs_.pop_front();
      job();
    }
  }

 private:
  void submit(std::function<void()> job) override {
    if (pool_) {
      pool_->submit(std::move(job));
    } else {
      held_jobs_.push_back(std::move(job));
    }
  }

  caf::scheduler::test_coordinator& stepper() {
    return static_cast<caf::scheduler::test_coordinator&>(system_.scheduler());
  }

  std::shared_ptr<workspace::WorkerPool> pool_;
  std::deque<std::function<void()>> held_jobs_;
  Timers timers_;
  SchedulerSettings settings_;
  caf::actor_system system_{settings_};
  Actor<Lifecycle> lifecycle_{system_, *this};
  Actor<Classifier> classifier_{system_, *this};
  Actor<Snapshot> snapshot_{system_, *this};
  Actor<Scanner> scanner_{system_, *this, scan_settings(config())};
  Actor<Journal> journal_{system_, *this};
  std::vector<Actor<Cache>> caches_;
};

}  // namespace

std::shared_ptr<Runtime> start_runtime(Config config, std::shared_ptr<workspace::WorkerPool> pool) {
  const workspace::SignalBlock block;
  auto runtime = std::make_shared<CafRuntime>(std::move(config), std::move(pool));
  // CAF leaves a reference to its logger on this thread, and a destructor on any other would wait for it for ever.
  caf::logger::set_current_actor_system(nullptr);
  return runtime;
}

}  // namespace joyride::actors
