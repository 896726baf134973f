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

/// Ends this process the way in which a child has ended.
[[noreturn]] void end_like(int wait_status);

}  // namespace joyride::runner
