#pragma once

#include <exception>
#include <memory>
#include <utility>

namespace joyride::messages {

/// Where the answer to a request goes. Any thread may give it, and only the first answer counts.
template <class T>
class ReplyChannel {
 public:
  /// A channel that goes away unanswered makes the asker fall back, so a lost message never leaves it waiting.
  virtual ~ReplyChannel() = default;

  /// False if the asker has stopped waiting.
  virtual bool give(T value) = 0;
  virtual void refuse(std::exception_ptr error) = 0;
};

template <class T>
using Reply = std::shared_ptr<ReplyChannel<T>>;

struct Done {};

}  // namespace joyride::messages
