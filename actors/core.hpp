#pragma once

#include <atomic>
#include <memory>

#include "actors/exchange.hpp"
#include "actors/runner_desk.hpp"
#include "actors/runtime.hpp"
#include "actors/task_directory.hpp"
#include "workspace/process_environment.hpp"

namespace joyride::actors {

/// What stands behind an Engine: it starts requests, and sees that each one ends in an answer or a fallback.
class Core : public std::enable_shared_from_this<Core> {
 public:
  explicit Core(Config config);

  Runtime& runtime() const { return *runtime_; }
  const Config& config() const { return runtime_->config(); }
  TaskDirectory& tasks() { return tasks_; }
  RunnerDesk& runners() { return runners_; }
  const std::shared_ptr<workspace::WorkerPool>& pool() const { return courier_->pool(); }
  Switches switches() const;

  /// False after a shutdown, and in a forked child.
  bool has_actors() const { return !closed_ && !tasks_.is_forked(); }
  Pending<Generation> begin_task(const TaskId& task, const TaskOptions& options);
  Pending<void> shut_down();
  /// Shuts down, and ends the actors and their threads.
  void stop() noexcept;

  /// `send` starts a request that has no deadline and no fallback. `shape` makes the result of its answer.
  template <class Answer, class Result = Answer>
  Pending<Result> ask(
      const std::function<void(Reply<Answer>)>& send,
      std::function<Result(Answer)> shape = [](Answer answer) { return static_cast<Result>(std::move(answer)); }) {
    return exchange<Answer, Result>(send, std::nullopt, std::move(shape), [](Outcome) -> Answer {
      throw Error("the cache failed, and its report says why");
    });
  }

  /// Gives what a blocking job returns or throws.
  template <class Result>
  Pending<Result> on_worker(std::function<Result()> job) {
    return ask<Result>([&](const Reply<Result>& reply) { start_job<Result>(reply, std::move(job)); });
  }

  template <class Result>
  void start_job(Reply<Result> reply, std::function<Result()> job) {
    const auto answer = [reply = std::move(reply), job = std::move(job),
                         environment = workspace::process_environment()] {
      const workspace::PinnedEnvironment pin(environment);
      try {
        reply->give(job());
      } catch (...) {
        reply->refuse(std::current_exception());
      }
    };
    tasks_.is_forked() ? answer() : pool()->submit(answer);
  }

  /// `prepare` says what is looked up, and may throw Error. `shape` runs on the caller's thread.
  template <class Result = Finding>
  Pending<Result> find(const TaskId& task, const std::function<void(Query&)>& prepare,
                       std::function<Result(Finding)> shape = std::identity{}) {
    return exchange<Finding, Result>([&](Reply<Finding> reply) { start_lookup(task, prepare, std::move(reply)); },
                                     deadline(), std::move(shape),
                                     [self = shared_from_this(), task](Outcome outcome) {
                                       return Finding{self->fall_back(Operation::lookup, task, outcome)};
                                     });
  }

  /// Null if the shared scans do not answer. The search then walks by itself.
  Pending<SharedScanSource> borrow_scan(const std::string& workspace, const search::ScanNeed& need,
                                        const Token& until_lent);

  /// `prepare` fills in the deposit, and returns why it is turned away, if it is.
  Pending<Receipt> deposit(const std::function<std::optional<policy::Cause>(Deposit&)>& prepare);

 private:
  template <class Answer, class Result>
  Pending<Result> exchange(const std::function<void(Reply<Answer>)>& send, std::optional<Time> deadline,
                           std::function<Result(Answer)> shape, std::function<Answer(Outcome)> fallback) {
    const auto state = std::make_shared<ExchangeOf<Answer>>(courier_, deadline);
    const auto reply = std::make_shared<Channel<Answer>>(state);
    try {
      send(reply);
    } catch (const Error&) {
      reply->refuse(std::current_exception());
    } catch (...) {
      runtime_->report_exception();
    }
    auto take = [state, shape = std::move(shape), fallback = std::move(fallback)] {
      if (state->error) {
        std::rethrow_exception(state->error);
      }
      return shape(state->value ? std::move(*state->value) : fallback(state->outcome()));
    };
    return tasks_.is_forked() ? at_once<Result>(std::move(take)) : Pending<Result>(state, std::move(take));
  }

  Time deadline() const { return std::chrono::steady_clock::now() + config().request_deadline; }
  /// Why the actors are not even asked.
  std::optional<policy::Cause> refusal() const;
  void start_lookup(const TaskId& task, const std::function<void(Query&)>& prepare, Reply<Finding> reply);
  Decision fall_back(Operation operation, const TaskId& task, Outcome outcome) const;

  std::shared_ptr<Courier> courier_ = std::make_shared<Courier>();
  std::shared_ptr<Runtime> runtime_;
  TaskDirectory tasks_;
  RunnerDesk runners_;
  std::atomic<bool> closed_ = false;
  /// Set if the threads cannot be ended. The destructor would wait for them for ever, so it must not run.
  std::shared_ptr<Core> abandoned_;
};

}  // namespace joyride::actors
