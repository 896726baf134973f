#pragma once

#include <any>
#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "joyride/task.hpp"
#include "policy/keys.hpp"
#include "policy/ledger.hpp"
#include "policy/proof.hpp"

namespace joyride::policy {

/// Tells a task from an earlier one of the same name. No two in a process are equal.
enum class TaskSerial : std::uint64_t {};

/// Where a task stood when a request began.
struct Stamp {
  TaskSerial task{};
  Generation generation{};
  Digest approval_boundary{};
  /// How often the host had marked the task's results stale.
  std::uint64_t stale_marks = 0;
};

/// What it takes to find a failed check again and read it.
struct Failure {
  Digest command;
  std::string program;
  bool output_cut;
  /// The proof names all that the run depended on.
  bool is_proven;
};

/// One stored result. It does not change once it is in a cache.
struct Entry {
  Key key;
  Stamp stamp{};
  Cost cost{};
  /// Its type goes with the key's namespace.
  std::any value{};
  /// Kept for reading only if false.
  bool reusable = true;
  /// Why it is not, where there is more to say.
  std::string remark{};
  std::optional<Failure> failure{};
  /// The check is known to fail on the inputs in its proof.
  bool disproves = false;
  std::shared_ptr<const Proof> proof{};
  Time stored_at{};
  Time expires_at{};
  /// What the work took, and so what a hit saves.
  Duration run_time{};
  /// How many entries may share the key, this one included.
  std::size_t versions = 1;
  std::function<void()> cleanup{};
};

using SharedEntry = std::shared_ptr<const Entry>;

/// A time limit too long for the clock never ends.
constexpr Time expiry(Time now, Duration time_to_live) {
  return time_to_live < Time::max() - now ? now + time_to_live : Time::max();
}

/// Why the entry cannot answer a request, leaving aside the files that its proof names.
std::optional<Cause> objection(const Entry& entry, const Stamp& request, const Declarations& declared, Time now);

}  // namespace joyride::policy
