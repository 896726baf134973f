#pragma once

#include <atomic>
#include <cstdint>
#include <string>
#include <string_view>

// The sequential model. Everything that happens takes a number from one counter, and every value carries the number at
// which it was known to be right. If a cancel or an edit began after that and has returned, the value is void.
namespace joyride::stress {

using Moment = std::uint64_t;

/// Later than every moment so far.
Moment next_moment();
Moment latest_moment();

/// Ends the program at once, with the engine's threads as they are.
[[noreturn]] void violation(std::string_view rule, const std::string& detail);

/// The highest number that follows `tag` anywhere in the text, or zero.
Moment moment_in(std::string_view text, std::string_view tag);

/// The events of one kind that void earlier values, such as the cancels of one task.
class History {
 public:
  /// What a request knows before it begins.
  struct View {
    /// When the newest event that has returned began.
    Moment floor;
    std::uint64_t finished;
  };

  Moment begin();
  /// An event that was refused passes zero.
  void finish(Moment began);

  View view() const;
  bool overlapped(const View& before) const { return begun_ != before.finished; }

 private:
  std::atomic<Moment> floor_ = 0;
  std::atomic<std::uint64_t> begun_ = 0;
  std::atomic<std::uint64_t> finished_ = 0;
};

}  // namespace joyride::stress
