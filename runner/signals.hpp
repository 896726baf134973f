#pragma once

#include <csignal>

// What a process needs in order to stand in for its child.
namespace joyride::runner {

/// All but those of job control, which have to stop a stand-in itself, or its parent would never notice.
sigset_t signals_to_pass_on();

/// Blocks signals and lets this process wait for children, until the child restores what it should inherit.
class HeldSignals {
 public:
  explicit HeldSignals(const sigset_t& signals);
  void restore() const;

 private:
  sighandler_t on_child_;
  sigset_t inherited_{};
};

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

/// Ends this process the way in which a child has ended.
[[noreturn]] void end_like(int wait_status);

}  // namespace joyride::runner
