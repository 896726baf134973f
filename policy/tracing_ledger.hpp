#pragma once

#include <map>
#include <optional>

#include "joyride/config.hpp"
#include "policy/runner_messages.hpp"

namespace joyride::policy {

struct TracedRun {
  Duration duration{};
  std::uint64_t calls = 0;
  Digest inputs{};
  bool passed = false;
  std::optional<Obstacle> obstacle{};
};

/// Stops the tracing of a task's commands once it no longer pays. A failing test never counts against a command.
class TracingLedger {
 public:
  void note_run(const Digest& command, const TracedRun& run, Time now);
  void note_hit(const Digest& command);

  /// Why the command is to run untraced. Such a verdict lapses after a while, since the command may have changed.
  std::optional<Cause> verdict(const Digest& command, Time now) const;

 private:
  struct Account {
    int runs = 0;
    int strikes = 0;
    Duration spent{};
    std::optional<Digest> unsettled_inputs{};
    std::string why_stopped{};
    Time stopped_until = Time::min();
  };

  std::map<decltype(Digest::bytes), Account> accounts_;
};

}  // namespace joyride::policy
