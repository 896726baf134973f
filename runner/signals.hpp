#pragma once

#include <csignal>
#include <functional>

// What a process needs in order to stand in for its child.
namespace joyride::runner {

/// All but those of job control, which have to stop a stand-in itself, or its parent would never notice.
sigset_t signals_to_pass_on();

/// Blocks those signals and lets this process wait for children, until the child restores what it should inherit.
class HeldSignals {
 public:
  HeldSignals();
  void restore() const;

 private:
  sighandler_t on_child_;
  sigset_t inherited_{};
};

/// With the signals held: gives the child's wait status, and meanwhile sends it those that `passes_on` agrees to.
int await_child(pid_t child, const std::function<bool(const siginfo_t&)>& passes_on);

/// An idle child, in which a signal to the whole process group stays pending. A stand-in's child has then had its own,
/// and a second one would break into its cleaning up. Make it while the signals are blocked, and ask it about each.
class GroupWitness {
 public:
  GroupWitness();
  GroupWitness(const GroupWitness&) = delete;
  GroupWitness& operator=(const GroupWitness&) = delete;
  ~GroupWitness();

  bool has_also_got(int signal);

 private:
  pid_t child_;
};

/// For a signal that our whole group has had. A child that makes a group of its own, as `timeout` does, would have had
/// it too if it had been the leader of ours.
void signal_own_group_of(pid_t child, int signal);

/// Ends this process the way in which a child has ended.
[[noreturn]] void end_like(int wait_status);

}  // namespace joyride::runner
