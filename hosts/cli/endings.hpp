#pragma once

#include <csignal>
#include <initializer_list>

namespace joyride::hosts {

/// Blocks the signals that ask us to end, for the caller to wait for. Commands run in sessions of their own, so a
/// signal that simply killed us would leave them running.
inline sigset_t hold_endings() {
  sigset_t endings;
  ::sigemptyset(&endings);
  for (const int signal : {SIGHUP, SIGINT, SIGTERM}) {
    ::sigaddset(&endings, signal);
  }
  ::sigprocmask(SIG_BLOCK, &endings, nullptr);
  std::signal(SIGPIPE, SIG_IGN);
  return endings;
}

}  // namespace joyride::hosts
