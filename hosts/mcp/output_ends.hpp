#pragma once

#include <algorithm>
#include <string>
#include <string_view>

namespace joyride::hosts {

/// Keeps the two ends of a stream, however long it is.
class OutputEnds {
 public:
  void add(std::string_view bytes) {
    const auto for_head = bytes.substr(0, each_end - head_.size());
    head_ += for_head;
    tail_ += bytes.substr(for_head.size());
    const auto excess = tail_.size() - std::min(tail_.size(), each_end);
    tail_.erase(0, excess);
    left_out_ += excess;
  }

  std::string text() const {
    return head_ + (left_out_ > 0 ? "\n[" + std::to_string(left_out_) + " bytes left out.]\n" : "") + tail_;
  }

 private:
  static constexpr std::size_t each_end = 12'000;

  std::string head_;
  std::string tail_;
  std::size_t left_out_ = 0;
};

}  // namespace joyride::hosts
