#pragma once

#include <csignal>
#include <functional>

#include "policy/runner_messages.hpp"
#include "workspace/frame_socket.hpp"

// The run of a check takes three processes. The shell waits for the front, which stands in for the command: it passes
// signals on and ends as the command does. The keeper, its child, is the command's parent and tracer, and stays for as
// long as anything that the command started still needs it.
namespace joyride::runner {

struct Recording {
  policy::RunAdvice advice;
  /// Runs in the command's process, and does not return.
  std::function<void()> become_command;
  /// Runs in the keeper, before the front ends.
  std::function<void(const policy::RunReport&)> report;
  /// Whether the command would lead its process group if nothing stood in for it.
  bool would_lead_group = false;
};

/// What the front tells the keeper.
struct FrontSignal {
  enum class Aim : std::uint8_t { not_yet_known, command, group };

  int number = 0;
  Aim aim = Aim::not_yet_known;
};

/// What the keeper tells the front.
struct Farewell {
  int wait_status = 0;
  bool keeper_stays = false;
};

/// Becomes the front. Returns only if the command could not be started this way.
void run_recorded(const Recording& recording);

/// The same in one process, for a read-only command: it leaves nothing behind, and has no cleaning up to do.
void run_captured(const Recording& recording);

/// Becomes the keeper. It must start with every signal blocked, and takes the signals to pass on from `front`.
[[noreturn]] void keep_command(const Recording& recording, const workspace::FrameSocket& front);

}  // namespace joyride::runner
