#pragma once

#include <linux/seccomp.h>
#include <sys/types.h>
#include <sys/user.h>

#include <unordered_map>

namespace joyride::runner {

/// The kernel's own code for a call that is to be made again.
inline constexpr int restart_always = -513;

/// Keeps signals from doing to a traced call what they would not do to a plain one. They can fail a call that the
/// filter holds up, and under ptrace even a signal that the process ignores ends a wait.
class Interruptions {
 public:
  /// Notes a call that the filter lets through. True if it is the first that is known of the thread.
  bool note_call(pid_t thread, const seccomp_data& call) { return last_calls_.insert_or_assign(thread, call).second; }
  void forget(pid_t thread);

  /// For a thread that has stopped at a signal: has the call that the signal failed made again.
  void repair(pid_t thread);

  /// For the same: if an ignored signal has cut a write short, lets the thread go on with the rest, and returns true.
  bool resume_write(pid_t thread, int signal);
  /// Takes every stop first. True if it was a part of such a write, and the thread has been let go on.
  bool follow_write(pid_t thread, int status);

 private:
  struct ResumedWrite {
    user_regs_struct when_cut;
    bool has_begun = false;
  };

  std::unordered_map<pid_t, seccomp_data> last_calls_;
  std::unordered_map<pid_t, ResumedWrite> writes_;
};

}  // namespace joyride::runner
