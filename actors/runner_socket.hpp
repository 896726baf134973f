#pragma once

#include <functional>
#include <memory>
#include <string>
#include <thread>

#include "workspace/doorbell.hpp"
#include "workspace/frame_socket.hpp"
#include "workspace/worker_pool.hpp"

namespace joyride::actors {

/// A listening socket in a private folder. Each client of our own user gets a worker, and any other is dropped.
class RunnerSocket {
 public:
  using Serve = std::function<void(const workspace::FrameSocket&)>;

  /// Throws Error if the socket cannot be made.
  RunnerSocket(workspace::WorkerPool& pool, Serve serve);
  RunnerSocket(const RunnerSocket&) = delete;
  RunnerSocket& operator=(const RunnerSocket&) = delete;
  /// Hangs up on every client. Their commands run on.
  ~RunnerSocket();

  const std::string& path() const { return path_; }

 private:
  void accept_clients(workspace::WorkerPool& pool, const Serve& serve);

  std::string path_;
  workspace::Descriptor listener_;
  workspace::Doorbell closing_;
  std::stop_source hang_up_;
  std::jthread thread_;
};

}  // namespace joyride::actors
