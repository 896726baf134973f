#pragma once

#include <condition_variable>
#include <mutex>
#include <stop_token>

#include "workspace/threads.hpp"

namespace joyride::workspace {

/// Repeats a stop on a thread of its own, so that the callbacks run there and not on the thread that asked.
class StopRelay {
 public:
  explicit StopRelay(const std::stop_token& original)
      : thread_(start_thread([this] {
          std::mutex mutex;
          std::unique_lock lock(mutex);
          never_.wait(lock, asked_.get_token(), [] { return false; });
          repeated_.request_stop();
        })),
        on_stop_(original, Ask{asked_}) {}
  StopRelay(const StopRelay&) = delete;
  StopRelay& operator=(const StopRelay&) = delete;
  ~StopRelay() { asked_.request_stop(); }

  std::stop_token token() const { return repeated_.get_token(); }

 private:
  struct Ask {
    std::stop_source source;
    void operator()() const { source.request_stop(); }
  };

  std::stop_source asked_;
  std::stop_source repeated_;
  std::condition_variable_any never_;
  std::jthread thread_;
  std::stop_callback<Ask> on_stop_;
};

}  // namespace joyride::workspace
