#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "joyride/report.hpp"
#include "messages/query.hpp"
#include "messages/token.hpp"
#include "policy/tracing_ledger.hpp"
#include "workspace/folder_walk.hpp"
#include "workspace/git_survey.hpp"
#include "workspace/input_capture.hpp"

// The messages, by the flow that they belong to. interfaces.hpp says who takes each, and what for.
namespace joyride::messages {

// Tasks

struct BeginTask {
  TaskId task;
  std::string workspace;
  policy::Digest approval_boundary;
  bool watch;
  Reply<Generation> reply;
};

enum class OldEntries : std::uint8_t { leave_stale, remove, remove_with_task };

struct AdvanceTask {
  TaskId task;
  OldEntries old_entries;
  /// Of the commands that are being stopped, if any are.
  std::shared_ptr<Waiters> commands;
  Reply<Generation> reply;
};

struct MarkStale {
  TaskId task;
  Reply<Done> reply;
};

struct ReplaceEntry {
  TaskId task;
  Generation generation;
  policy::Key key;
};

struct FlushWorkspace {
  std::string workspace;
  Reply<Done> reply;
};

struct ShutDown {
  std::vector<std::shared_ptr<Waiters>> commands;
  Reply<Done> reply;
};

/// A flush waits for the first token however long it takes, and for the second up to a deadline.
struct Acknowledgement {
  Token cleanups_started;
  Token cleanups_finished;
};

struct Retire {
  policy::TaskSerial task;
  Generation first_live;
  OldEntries old_entries;
  Acknowledgement acknowledgement;
};

struct RetainWorkspace {
  std::string root;
  Token until_watched;
};

struct ReleaseWorkspace {
  std::string root;
};

// Lookups

struct StartLookup {
  SharedQuery query;
};

struct ClassifyLookup {
  SharedQuery query;
};

struct Find {
  SharedQuery query;
};

struct Validate {
  SharedQuery query;
  /// Oldest first. With none left, the lookup is a miss.
  std::vector<policy::SharedEntry> candidates;
};

struct Serve {
  SharedQuery query;
  policy::SharedEntry entry;
};

struct InputsCaptured {
  SharedQuery query;
  std::shared_ptr<workspace::CapturedInputs> inputs;
};

struct Surveyed {
  InputsCaptured captured;
  std::shared_ptr<const workspace::GitSurvey> survey;
  policy::Tick ordered;
};

struct Classify {
  std::string line;
  Reply<Classification> reply;
};

// Stores and budgets

struct StartStore {
  SharedDeposit deposit;
};

struct Verify {
  SharedDeposit deposit;
};

struct Admit {
  SharedDeposit deposit;
};

struct Insert {
  SharedDeposit deposit;
  std::shared_ptr<const policy::Charge> charge;
};

struct NoteTrace {
  policy::Stamp stamp;
  policy::Key key;
  policy::TracedRun run;
};

struct Forget {
  policy::TaskSerial task;
  policy::Key key;
};

struct Evict {
  policy::Eviction eviction;
  policy::TaskSerial task;
  Token until_evicted;
};

struct Evicted {};

struct Expire {
  /// Absent if the cache's own timer sent it.
  std::optional<Acknowledgement> acknowledgement;
  /// At the shutdown, every entry's time has come.
  bool everything = false;
};

struct StartTrim {
  bool emergency;
  /// Null if the engine itself asks.
  Reply<Done> reply;
};

// The change feed

struct FeedHasEvents {};

struct Walked {
  std::shared_ptr<workspace::WalkResult> result;
};

struct IndexRead {
  std::string workspace;
  workspace::GitLocation location;
  std::shared_ptr<const policy::GitIndex> index;
  std::uint64_t writes;
};

struct PatienceOver {};

struct StartOver {};

// Reports

struct Record {
  LogEntry entry;
  Duration spent{};
  /// How many entries a trim took.
  std::uint64_t count = 1;
  std::optional<HitAudit> hit{};
};

struct Fault {
  std::string what;
};

struct FillReport {
  std::shared_ptr<Report> report;
  Reply<Report> reply;
};

}  // namespace joyride::messages
