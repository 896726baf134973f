#pragma once

#include <span>
#include <unordered_map>
#include <unordered_set>

#include "policy/go_index.hpp"
#include "policy/jest_crawl.hpp"
#include "runner/path_log.hpp"

namespace joyride::runner {

/// Some tools take the status of every file in a project only to learn its type. If that counted in full, an edit to a
/// README would void every proof. This follows each process, and tells those looks from all others.
class Sweeps {
 public:
  Sweeps(PathLog& log, ProcessTable& table) : log_(log), table_(table) {}

  void note_program(Tracee tracee, std::span<const std::string> argv);
  void note_read(Tracee tracee, const PathNode& file);
  void note_listing(Tracee tracee, const PathNode& folder);

  /// Takes a look at the path's status, and says how much of it the process can be after.
  Use use_of_status(Tracee tracee, PathNode& node, policy::Links links);

 private:
  struct Process {
    policy::JestCrawl jest;
    policy::GoIndex go;
    /// Until the tool has read one of the project's modules, no plugin of the project can be the one to ask.
    bool seeks_sources = false;
    bool has_loaded_pytest = false;
    bool has_loaded_project = false;
    bool has_loaded_tests = false;
    /// Unittest's discovery looks once at each file in this folder.
    const PathNode* scanned_folder = nullptr;
    std::unordered_set<const PathNode*> scanned_files;
  };

  Process& process_of(Tracee tracee) { return processes_[table_.of(tracee).id]; }
  static void count_look_of_pytest(const Process& process, PathNode& node);

  PathLog& log_;
  ProcessTable& table_;
  std::unordered_map<pid_t, Process> processes_;
};

}  // namespace joyride::runner
