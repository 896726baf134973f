#pragma once

#include <memory>
#include <string>

#include "joyride/command.hpp"
#include "joyride/config.hpp"
#include "joyride/entries.hpp"
#include "joyride/past_run.hpp"
#include "joyride/pending.hpp"
#include "joyride/report.hpp"
#include "joyride/search.hpp"

namespace joyride {

namespace actors {
class Core;
}

enum class Trim : std::uint8_t { expired, emergency };

/// The cache. Any thread may call any method. Requests start in the order of the calls, and finish in any order. A bad
/// request comes back as an Error from its Pending, and a fault inside as a decision to run the work.
class Engine {
 public:
  explicit Engine(Config config = {});
  Engine(const Engine&) = delete;
  Engine& operator=(const Engine&) = delete;
  /// Shuts down.
  ~Engine();

  /// On a task that has begun, this sets its approval boundary and changes nothing else.
  Pending<Generation> begin_task(const TaskId& task, const TaskOptions& options = {});
  /// Stops the task's commands and flushes it. The task can go on.
  Pending<Generation> cancel_task(const TaskId& task);
  /// Starts a new generation and removes the task's entries. Once it is done, nothing older is stored or served, and
  /// every cleanup handler has started.
  Pending<Generation> flush_task(const TaskId& task);
  /// Starts a new generation, and leaves the older entries stale.
  Pending<Generation> bump_generation(const TaskId& task);
  /// Makes the task's results stale, for a change that JoyRide cannot see. Its generation stays.
  Pending<void> mark_stale(const TaskId& task);
  /// Cancels the task and forgets it.
  Pending<void> end_task(const TaskId& task);
  /// Flushes every task in the workspace.
  Pending<void> flush_workspace(const std::string& workspace);
  Pending<void> trim(Trim depth);
  /// Ends every task. Later lookups answer `disabled`.
  Pending<void> shut_down();

  Pending<Classification> classify(const std::string& line);
  /// Runs the line in the shell, and reuses each command in it whose result is proven.
  Pending<Execution> execute(Command command, ExecuteOptions options = {});
  /// Reads a part of what a failed check wrote, without running it again.
  Pending<PastRun> read_output(OutputQuery query);
  /// Lets `joyride-sh` reuse commands that it runs within these folders. Gives the value for its JOYRIDE_SOCKET. Each
  /// name in JOYRIDE_TASK begins a task at its first use.
  Pending<std::string> open_session(const std::vector<std::string>& workspaces);

  Pending<Lookup<CommandOutput>> lookup(const Command& command);
  Pending<Lookup<CommandOutput>> lookup(const Command& check, const SuppliedProof& proof);
  Pending<Lookup<std::string>> lookup(const SearchQuery& search);
  Pending<Lookup<std::string>> lookup(const FileMetadataQuery& file);
  Pending<Lookup<std::string>> lookup(const DiffQuery& diff);
  Pending<Lookup<std::string>> lookup(const TaskEntryQuery& entry);

  /// A failed run is kept for reading only.
  Pending<Receipt> store(Ticket<CommandOutput> ticket, CommandOutput output);
  /// Keeps the output for reading only, whatever it says.
  Pending<Receipt> store_diagnostic(Ticket<CommandOutput> ticket, CommandOutput output);
  Pending<Receipt> store(Ticket<std::string> ticket, std::string value);
  Pending<Receipt> store(TaskEntry entry);
  Pending<Receipt> store(ScratchArtifact artifact);

  Pending<GlobResult> glob(GlobRequest request);
  Pending<FindResult> find(FindRequest request);
  Pending<GrepResult> grep(GrepRequest request);
  /// Forgets what the shared scans know of a path, or of all paths if it is empty. Only scans that are not watched
  /// need this. A relative path starts at the current directory.
  Pending<void> invalidate_scans(const std::string& path = "");
  Pending<void> invalidate_after_write(const std::string& path) { return invalidate_scans(path); }
  Pending<void> invalidate_after_delete(const std::string& path) { return invalidate_scans(path); }
  Pending<void> invalidate_after_rename(const std::string& old_path, const std::string& new_path);
  Pending<ScanStatus> scan_status(const std::string& workspace = "");

  Pending<Report> report();

 private:
  std::shared_ptr<actors::Core> core_;
};

}  // namespace joyride
