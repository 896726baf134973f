#pragma once

#include <memory>

#include "actors/context.hpp"
#include "workspace/worker_pool.hpp"

namespace joyride::actors {

/// Runs the actors. runtime.cpp is the only file that sees CAF.
class Runtime : public Context {
 public:
  using Context::Context;

  /// Ends the actors, after the messages that they already have. Later ones are dropped.
  virtual void stop() = 0;

  /// For a runtime without threads: how many actors and jobs could take a step, and a step of one of them.
  virtual std::size_t runnable() = 0;
  virtual void step(std::size_t which) = 0;
};

/// Without a pool the runtime has no threads, and its owner chooses the order in which things happen.
std::shared_ptr<Runtime> start_runtime(Config config, std::shared_ptr<workspace::WorkerPool> pool);

}  // namespace joyride::actors
