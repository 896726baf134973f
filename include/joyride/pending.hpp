#pragma once

#include <functional>
#include <memory>
#include <utility>

namespace joyride {

namespace detail {

/// The engine's end of a Pending.
class Progress {
 public:
  virtual ~Progress() = default;
  virtual void wait() = 0;
  virtual void when_done(std::function<void()> callback) = 0;
};

}  // namespace detail

/// The answer to a request that is under way. Take it once, by either method.
template <class T>
class [[nodiscard]] Pending {
 public:
  Pending(std::shared_ptr<detail::Progress> progress, std::function<T()> take)
      : progress_(std::move(progress)), take_(std::move(take)) {}

  /// Blocks. Throws Error if the request was bad.
  T get() && {
    progress_->wait();
    return take_();
  }

  /// Calls back once, on one of the engine's threads, with a Pending whose `get` returns at once. The callback may
  /// block, and may call the engine.
  void then(std::function<void(Pending)> callback) && {
    const auto progress = progress_;
    progress->when_done([ready = std::move(*this), callback = std::move(callback)] { callback(ready); });
  }

 private:
  std::shared_ptr<detail::Progress> progress_;
  std::function<T()> take_;
};

}  // namespace joyride
