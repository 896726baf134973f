#pragma once

#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "joyride/command.hpp"
#include "messages/reply.hpp"
#include "policy/entry.hpp"
#include "policy/environment.hpp"

namespace joyride::detail {

/// What a lookup establishes about a piece of work. A ticket carries it to the store.
struct Claim {
  /// One part of a search's key, with the reason for a miss in which it is the first to differ.
  using KeyPart = std::pair<Reason, policy::Digest>;

  TaskId task{};
  std::string workspace{};
  /// What the log shows.
  std::string label{};
  policy::Key key{};
  CacheKind kind = CacheKind::task_local;
  policy::Safety safety = policy::Safety::task_local;
  Reason hit_reason = Reason::hit_entry;
  std::vector<KeyPart> key_parts{};
  /// How many results the key may hold, each with its own proof.
  std::size_t versions = 1;
  /// If false, the result can be kept for reading only.
  bool reusable = true;
  /// If false, joyride-sh only passes the output on.
  bool traceable = true;
  /// Sums up a command's words.
  policy::Digest command{};
  /// What the run itself showed: why it proves nothing, and whether the end of its output is missing.
  std::optional<policy::Cause> obstacle{};
  bool output_cut = false;
  /// Its name says that any value is a secret.
  bool holds_only_secrets = false;
  Switches switches{};

  policy::Stamp stamp{};
  /// The inputs as they were before the work ran.
  std::shared_ptr<const policy::Proof> proof{};
  /// Where PATH led for a read-only command.
  std::string program{};
  Time issued_at{};
};

}  // namespace joyride::detail

namespace joyride::messages {

using detail::Claim;

/// Where the proof of a check comes from.
enum class Proving : std::uint8_t { none, supplied, traced };

struct CommandRequest {
  /// A line for the shell, or the words that the shell made of one.
  std::variant<std::string, std::vector<std::string>> text;
  /// All else about the caller that could shape the result.
  policy::Digest context;
  Proving proving = Proving::none;
  bool on_terminal = false;
};

/// The outcome of a lookup.
struct Finding {
  Decision decision;
  /// Set on a hit.
  policy::SharedEntry entry{};
  /// Set if a result may be stored.
  std::shared_ptr<const Claim> claim{};
};

/// A lookup on its way from actor to actor. One of them has it at a time, and fills in what it knows.
struct Query {
  Claim claim{};
  /// If set, the classifier derives the key and the dependencies from it.
  std::optional<CommandRequest> command{};
  std::string cwd{};
  std::shared_ptr<const policy::Environment> environment{};
  policy::Dependencies dependencies{};
  policy::Declarations declared{};
  /// Why no entry may answer, though the result may be stored.
  std::optional<policy::Cause> must_run{};
  /// Explains a miss of a command whose tracing has been stopped.
  std::optional<policy::Cause> untraced_because{};
  /// If set, this is no lookup. It asks for the last failed run of one of these commands, or of any if there are none.
  std::optional<std::vector<policy::Digest>> failed_run_of{};
  /// Why it is no hit, once that is known.
  policy::Cause miss{Reason::no_entry};
  Time began{};
  /// Its place in the order of all lookups.
  std::uint64_t arrival = 0;
  Reply<Finding> reply{};
};

using SharedQuery = std::shared_ptr<Query>;

/// A store on its way.
struct Deposit {
  TaskId task{};
  std::string workspace{};
  std::string label{};
  std::vector<Claim::KeyPart> key_parts{};
  /// Without a task serial in its stamp if the store had no ticket.
  std::shared_ptr<policy::Entry> entry{};
  /// What the receipt says if the entry is admitted.
  policy::Cause outcome{Reason::stored};
  Time began{};
  Reply<Receipt> reply{};
};

using SharedDeposit = std::shared_ptr<Deposit>;

}  // namespace joyride::messages
