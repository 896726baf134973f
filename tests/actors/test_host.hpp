#pragma once

#include <atomic>
#include <functional>
#include <optional>

#include "joyride/joyride.hpp"
#include "tests/support/sandbox.hpp"

namespace joyride::testing {

/// Deadlines that a loaded machine cannot miss.
Config patient_config();

/// A host with a repository, a manual clock, and an engine that starts at its first use with one task.
class TestHost : public Sandbox {
 public:
  TestHost();

  Config config = patient_config();
  const TaskId task{"t"};

  Engine& engine();
  void pass(Duration time) { elapsed_ = elapsed_.load() + time; }

  Command command(const std::string& line) const { return {task, line, "", env()}; }
  /// Executes the command, and fails the test unless the output is what plain bash gives.
  Decision run(const std::string& line);

  /// Looks up and, on a miss with a ticket, stores `value`. Returns the lookup's reason.
  template <class Value, class... Query>
  Reason fill(Value value, const Query&... query) {
    auto lookup = engine().lookup(query...).get();
    if (auto* miss = std::get_if<NoHit<Value>>(&lookup); miss != nullptr && miss->ticket) {
      last_receipt = engine().store(std::move(*miss->ticket), std::move(value)).get();
    }
    return decision_of(lookup).reason;
  }
  std::optional<Receipt> last_receipt;

  template <class Value = CommandOutput, class... Query>
  Ticket<Value> ticket(const Query&... query) {
    return std::get<NoHit<Value>>(engine().lookup(query...).get()).ticket.value();
  }

  Report report() { return engine().report().get(); }
  std::uint64_t count(Reason reason) { return report().reason_counts[reason]; }

 private:
  std::atomic<Duration> elapsed_{};
  std::optional<Engine> engine_;
};

}  // namespace joyride::testing

namespace joyride {
std::ostream& operator<<(std::ostream& out, Reason reason);
}
