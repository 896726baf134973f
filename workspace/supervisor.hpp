#pragma once

#include <spawn.h>
#include <sys/types.h>

#include <atomic>
#include <optional>
#include <string>
#include <thread>
#include <vector>

#include "workspace/doorbell.hpp"

namespace joyride::workspace {

struct Program {
  std::vector<std::string> argv;
  std::string cwd;
  std::vector<std::string> environment;
  /// If empty, argv[0] is looked for on our own PATH.
  std::string path{};
};

/// Starts a program below a process of our own, which shares our address space and only waits. That process adopts
/// whatever the program orphans, so every descendant can be found. It also sends no SIGCHLD, so a host that reaps or
/// ignores its children cannot take the exit status from us.
class Supervisor {
 public:
  /// The bell rings when the program ends, and when its last descendant does.
  Supervisor(Program program, Descriptor out, Descriptor err, const Doorbell& bell);
  Supervisor(const Supervisor&) = delete;
  Supervisor& operator=(const Supervisor&) = delete;
  /// Descendants that still run are left running.
  ~Supervisor();

  /// As a shell reports it. Throws Error if the program could not be started.
  std::optional<int> exit_code() const;
  bool has_descendants() const { return !all_ended_; }
  void signal_descendants(int signal) const;

 private:
  void host_the_process();
  void supervise();

  Program program_;
  std::vector<char*> argv_;
  std::vector<char*> environment_;
  posix_spawn_file_actions_t actions_{};
  posix_spawnattr_t attributes_{};
  Descriptor out_;
  Descriptor err_;
  const Doorbell& bell_;

  std::atomic<pid_t> pid_ = 0;
  std::atomic<int> start_error_ = 0;
  std::atomic<int> exit_code_ = -1;
  std::atomic<bool> all_ended_ = false;
  std::atomic<bool> dismissed_ = false;
  std::jthread thread_;
};

}  // namespace joyride::workspace
