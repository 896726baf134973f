#include "policy/tracing_ledger.hpp"

#include <algorithm>

namespace joyride::policy {
namespace {

using namespace std::chrono_literals;

constexpr Duration cost_of_a_call = 8us;
constexpr Duration negligible_cost = 500ms;
constexpr Duration pause_in_tracing = 10min;
constexpr int most_strikes = 2;
constexpr std::size_t most_accounts = 256;

std::string describe_obstacle(const Cause& cause) {
  return std::string(code_of(cause.reason)) + (cause.detail.empty() ? "" : ", ") + cause.detail;
}

}  // namespace

void TracingLedger::note_run(const Digest& command, const TracedRun& run, Time now) {
  if (accounts_.size() >= most_accounts && !accounts_.contains(command.bytes)) {
    accounts_.erase(std::ranges::min_element(accounts_, {}, [](auto& each) { return each.second.stopped_until; }));
  }
  auto& account = accounts_[command.bytes];
  const auto stop = [&](std::string why, Time until) {
    account = {.why_stopped = std::move(why), .stopped_until = until};
  };
  const auto outlook = run.obstacle ? run.obstacle->outlook : Obstacle::Outlook::passing;
  if (outlook == Obstacle::Outlook::permanent) {
    return stop(describe_obstacle(run.obstacle->cause), Time::max());
  }

  if (run.passed) {
    // A build settles. A command that changes its inputs again, with no edit in between, never will.
    const bool unsettled = run.obstacle && run.obstacle->cause.reason == Reason::changed_own_input;
    const bool again = unsettled && account.unsettled_inputs == run.inputs;
    account.unsettled_inputs = unsettled ? std::optional(run.inputs) : std::nullopt;
    account.strikes = again || outlook == Obstacle::Outlook::lasting ? account.strikes + 1 : 0;
    if (account.strikes >= most_strikes) {
      return stop(describe_obstacle(run.obstacle->cause), now + pause_in_tracing);
    }
  }

  // One hit saves one run, so tracing has failed to pay once it has cost more than that.
  const auto cost = cost_of_a_call * static_cast<std::int64_t>(run.calls);
  account.spent += cost;
  if (++account.runs > 1 && account.spent > std::max(negligible_cost, run.duration - cost)) {
    stop(std::to_string(run.calls) + " traced calls a run", now + pause_in_tracing);
  }
}

void TracingLedger::note_hit(const Digest& command) {
  if (const auto found = accounts_.find(command.bytes);
      found != accounts_.end() && found->second.stopped_until != Time::max()) {
    accounts_.erase(found);
  }
}

std::optional<Cause> TracingLedger::verdict(const Digest& command, Time now) const {
  const auto found = accounts_.find(command.bytes);
  if (found == accounts_.end() || now >= found->second.stopped_until) {
    return std::nullopt;
  }
  return Cause{Reason::tracing_stopped, found->second.why_stopped};
}

}  // namespace joyride::policy
