#pragma once

#include <csignal>
#include <optional>
#include <string>
#include <vector>

#include "runner/invocation.hpp"

namespace joyride::runner {

/// The file that the shell would run for `name`. Nothing if it would run a function, or complain.
std::optional<std::string> find_program(const std::string& name);

/// Becomes the command. If that fails, the shell takes over and fails in its own words.
[[noreturn]] void become_command(const Invocation& invocation, const std::optional<std::string>& program);

[[noreturn]] void become_shell(const std::string& shell, std::vector<std::string> arguments);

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
