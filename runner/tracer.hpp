#pragma once

#include <map>
#include <mutex>
#include <set>

#include "runner/fstat_site.hpp"
#include "runner/interruptions.hpp"
#include "runner/proof_builder.hpp"
#include "runner/socket_calls.hpp"
#include "workspace/descriptor.hpp"

namespace joyride::runner {

/// Follows one command's process tree. A thread of its own answers the calls that the filter holds up; the thread that
/// made it answers the ptrace stops, which serve only to keep signals from failing those calls. It lives as long as
/// the process does, because a filtered call fails once nobody listens.
class Tracer {
 public:
  /// False if this process may not trace its child.
  static bool seize(pid_t child);

  Tracer(pid_t child, workspace::Descriptor listener, const std::string& workspace,
         std::vector<std::string> output_pipes);

  /// Takes a status from `waitpid`, and lets the thread go on if it has stopped.
  void on_status(pid_t thread, int status);

  /// Stops the threads that a debugger in the tree has asked for, so that they can be let go.
  void stop_debuggees();

  /// The name of a process that still runs. Empty if there is none.
  std::string survivor();
  /// Whether any process is still under the filter, even one that we have let go of.
  bool is_needed() const;
  /// Why the command has to start again without a tracer. The call that showed it is held up for good.
  std::optional<std::string> need_for_plain_run();
  void kill_all();

  /// From here on, calls pass unseen.
  BuiltProof finish();

 private:
  void answer_calls();
  /// False if the answer has to wait, or has been given.
  bool record(const seccomp_notif& call, seccomp_notif_resp& answer);
  bool would_unblock_output_of_node(const Call& call) const;
  void record_effect(const Call& call);
  bool make_way_for_debugger(const Call& call, std::uint64_t id);
  void let_go(pid_t thread, int signal);
  void check_new_program(Tracee tracee);
  void require_own(pid_t process) const;
  void object(policy::Cause cause);

  struct DebugRequest {
    std::uint64_t call;
    bool by_itself;
    bool interrupted = false;
  };

  workspace::Descriptor listener_;
  std::string workspace_;
  std::string stdin_;
  std::vector<std::string> output_pipes_;

  std::mutex mutex_;
  std::set<pid_t> seen_;
  std::set<pid_t> seized_;
  std::set<pid_t> released_;
  std::map<pid_t, DebugRequest> debug_requests_;
  Interruptions interruptions_;
  ProcessTable processes_;
  PathLog log_;
  Sweeps sweeps_{log_, processes_};
  FileCalls files_{log_, sweeps_};
  SocketCalls sockets_{log_};
  FstatFinder fstat_;
  std::uint64_t calls_ = 0;
  std::optional<policy::Obstacle> obstacle_;
  std::optional<std::string> need_for_plain_run_;
  bool finished_ = false;
};

}  // namespace joyride::runner
