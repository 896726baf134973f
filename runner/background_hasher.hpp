#pragma once

#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

#include "runner/path_node.hpp"

namespace joyride::runner {

/// Hashes files while the command runs. A digest counts only if the file's stamp is still the same at the end.
class BackgroundHasher {
 public:
  BackgroundHasher();

  void add(PathNode& file);

  /// Hashes what is left, up to a few milliseconds' worth. The other files are proven by their stamps.
  void finish();

 private:
  PathNode* take();
  void work(const std::stop_token& stop);

  std::mutex mutex_;
  std::condition_variable_any stopping_;
  std::deque<PathNode*> waiting_;
  std::jthread thread_;
};

}  // namespace joyride::runner
