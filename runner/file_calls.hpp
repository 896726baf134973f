#pragma once

#include <linux/seccomp.h>

#include "runner/call_table.hpp"
#include "runner/sweeps.hpp"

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
  FileCalls(PathLog& log, Sweeps& sweeps) : log_(log), sweeps_(sweeps) {}

  void record(const Call& call);

  /// These two need no log, so they still work once the proof has been given up.
  static void check_privileges(const Call& call);
  static bool opens_something_slow(const Call& call);

 private:
  PathNode* node_at(const Call& call, PathArguments where, policy::Links links);
  void open(const Call& call, int flags);
  void open_special(const Call& call, const PathNode& node, int flags);
  void execute(Tracee tracee, PathNode* program);
  void list(const Call& call);
  void change(const Call& call, PathNode& node);
  void move_or_link(const Call& call);

  PathLog& log_;
  Sweeps& sweeps_;
  bool made_terminal_ = false;
};

}  // namespace joyride::runner
