#pragma once

#include <pthread.h>

#include <csignal>
#include <thread>
#include <utility>

namespace joyride::workspace {

/// Threads that start meanwhile inherit the block, so the host's signals never land on one of ours.
class SignalBlock {
 public:
  SignalBlock() {
    sigset_t all;
    ::sigfillset(&all);
    ::pthread_sigmask(SIG_SETMASK, &all, &previous_);
  }
  SignalBlock(const SignalBlock&) = delete;
  SignalBlock& operator=(const SignalBlock&) = delete;
  ~SignalBlock() { ::pthread_sigmask(SIG_SETMASK, &previous_, nullptr); }

 private:
  sigset_t previous_{};
};

template <class Body>
std::jthread start_thread(Body body) {
  const SignalBlock block;
  return std::jthread(std::move(body));
}

}  // namespace joyride::workspace
