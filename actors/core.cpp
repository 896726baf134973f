#include "actors/core.hpp"

#include "actors/outcomes.hpp"
#include "joyride/limits.hpp"
#include "policy/decisions.hpp"
#include "policy/switches.hpp"
#include "workspace/process_environment.hpp"

namespace joyride::actors {

Core::Core(Config config) : runtime_(start_runtime(std::move(config), courier_->pool())) {}

Switches Core::switches() const {
  return policy::restricted(config().switches, *workspace::process_environment());
}

Pending<Generation> Core::begin_task(const TaskId& task, const TaskOptions& options) {
  return ask<Generation>([&](const Reply<Generation>& reply) {
    const bool watch = switches().mode != Mode::disabled;
    tasks().begin(task, options, [&](const std::string& workspace) {
      if (has_actors()) {
        const auto boundary = policy::digest_of(options.approval_boundary);
        runtime().to_lifecycle(BeginTask{task, workspace, boundary, watch, reply});
      } else {
        reply->give(Generation{1});
      }
    });
  });
}

Pending<void> Core::shut_down() {
  return ask<Done, void>([&](Reply<Done> reply) {
    closed_ = true;
    if (tasks_.is_forked()) {
      reply->give({});
    } else {
      runtime_->to_lifecycle(ShutDown{tasks_.cancel_all(), std::move(reply)});
    }
  });
}

void Core::stop() noexcept {
  const auto with_retries = [&](auto step) {
    constexpr int most_tries = 3;
    for (int tries = 0; tries < most_tries; ++tries) {
      try {
        step();
        return true;
      } catch (...) {
        runtime_->report_exception();
      }
    }
    return false;
  };
  const auto end_threads = [&] {
    runners_.close();
    courier_->close();
    runtime_->stop();
  };
  if (!tasks_.is_forked()) {
    with_retries([&] { shut_down().get(); });
  }
  if (tasks_.is_forked() || !with_retries(end_threads)) {
    abandoned_ = shared_from_this();
  }
}

std::optional<policy::Cause> Core::refusal() const {
  if (closed_) {
    return policy::Cause{Reason::disabled, "the engine has shut down"};
  }
  if (runtime_->is_degraded()) {
    return policy::Cause{Reason::cache_degraded};
  }
  if (courier_->in_flight() > limits::requests_in_flight) {
    return policy::Cause{Reason::too_many_requests};
  }
  return std::nullopt;
}

void Core::start_lookup(const TaskId& task, const std::function<void(Query&)>& prepare, Reply<Finding> reply) {
  if (tasks_.is_forked()) {
    reply->give({policy::decide({Reason::disabled}, Operation::lookup)});
    return;
  }
  auto query = std::make_shared<Query>();
  query->began = runtime_->now();
  query->arrival = ++runtime_->arrivals();
  query->reply = std::move(reply);
  query->claim.task = task;
  query->cwd = query->claim.workspace = tasks_.lease(task).workspace;
  const auto own_environment = query->environment = workspace::process_environment();
  prepare(*query);
  query->claim.switches = policy::restricted(config().switches, *own_environment);
  if (query->environment != own_environment) {
    query->claim.switches = policy::restricted(std::move(query->claim.switches), *query->environment);
  }
  if (const auto cause = refusal()) {
    answer_without_ticket(*runtime_, *query, *cause);
  } else {
    runtime_->to_lifecycle(StartLookup{std::move(query)});
  }
}

Pending<Receipt> Core::deposit(const std::function<std::optional<policy::Cause>(Deposit&)>& prepare) {
  const auto send = [&](Reply<Receipt> reply) {
    if (tasks_.is_forked()) {
      reply->give({Admission::disabled, policy::decide({Reason::disabled}, Operation::store)});
      return;
    }
    auto deposit = std::make_shared<Deposit>();
    deposit->began = runtime_->now();
    deposit->reply = std::move(reply);
    auto cause = prepare(*deposit);
    if (cause = cause ? cause : refusal(); cause) {
      answer_store(*runtime_, *deposit, *cause);
    } else {
      runtime_->to_lifecycle(StartStore{std::move(deposit)});
    }
  };
  return exchange<Receipt, Receipt>(send, deadline(), std::identity{}, [self = shared_from_this()](Outcome outcome) {
    return Receipt{Admission::rejected, self->fall_back(Operation::store, {}, outcome)};
  });
}

Pending<SharedScanSource> Core::borrow_scan(const std::string& workspace, const search::ScanNeed& need,
                                            const Token& until_lent) {
  const auto send = [&](Reply<SharedScanSource> reply) {
    if (has_actors() && !refusal()) {
      runtime_->to_snapshot(BorrowScan{workspace, need, std::move(reply), until_lent});
    }
  };
  return exchange<SharedScanSource, SharedScanSource>(send, deadline(), std::identity{},
                                                      [](Outcome) { return nullptr; });
}

Decision Core::fall_back(Operation operation, const TaskId& task, Outcome outcome) const {
  if (outcome == Outcome::overdue) {
    runtime_->report_fault("a request missed its deadline");
  }
  auto decision =
      policy::decide({operation == Operation::lookup ? Reason::internal_failure : Reason::internal_error}, operation);
  record(*runtime_, {{operation, decision, task, ""}});
  return decision;
}

}  // namespace joyride::actors
