#pragma once

#include <linux/seccomp.h>

#include <span>
#include <unordered_map>

#include "policy/go_index.hpp"
#include "policy/jest_crawl.hpp"
#include "runner/call_table.hpp"
#include "runner/path_log.hpp"

namespace joyride::runner {

/// One call that the filter has held up.
struct Call {
  Tracee tracee;
  const CallRow& row;
  const seccomp_data& data;

  int number_at(int index) const { return index == no_argument ? 0 : static_cast<int>(data.args[index]); }

  /// Empty if it cannot be read.
  const std::string& text_at(int index) const {
    auto& text = texts.at(index);
    return text ? *text : text.emplace(tracee.read_text(data.args[index]).value_or(""));
  }

  mutable std::array<std::optional<std::string>, std::extent_v<decltype(seccomp_data::args)>> texts{};
};

/// Thrown when the command could not do under the filter what it does without. The text names the cause.
struct NeedsPlainRun {
  std::string what;
};

/// Enters the calls that take a path in the log.
class FileCalls {
 public:
  explicit FileCalls(PathLog& log) : log_(log) {}

  void record(const Call& call);
  /// Some programs take the status of files for their type alone.
  void note_program(Tracee tracee, std::span<const std::string> argv);

  /// These two need no log, so they still work once the proof has been given up.
  static void check_privileges(const Call& call);
  static bool opens_something_slow(const Call& call);

 private:
  PathNode* node_at(const Call& call, PathArguments where, policy::Links links);
  bool needs_status(const Call& call, const PathNode& node);
  void open(const Call& call, int flags);
  void open_special(const Call& call, const PathNode& node, int flags);
  void execute(Tracee tracee, PathNode* program);
  void list(const Call& call);
  void change(const Call& call, PathNode& node);
  void move_or_link(const Call& call);

  struct Sweeps {
    policy::JestCrawl jest;
    policy::GoIndex go;
    /// It runs none of the project's code.
    bool is_mypy = false;
  };

  Sweeps& sweeps_of(const Call& call) { return sweeps_[log_.process_of(call.tracee)]; }

  PathLog& log_;
  std::unordered_map<pid_t, Sweeps> sweeps_;
  bool made_terminal_ = false;
};

}  // namespace joyride::runner
