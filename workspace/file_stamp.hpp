#pragma once

#include <sys/stat.h>

#include <chrono>
#include <cstdint>

namespace joyride::workspace {

/// A time on the clock that the kernel stamps files with.
using FileTime = std::chrono::nanoseconds;

FileTime file_time_now();

constexpr FileTime file_time(const timespec& time) {
  return std::chrono::seconds(time.tv_sec) + FileTime(time.tv_nsec);
}

/// Sums up the `stat` fields of which at least one moves when the file changes.
std::uint64_t stamp_of(const struct stat& status);

/// Whether any later write must move the stamp. `before` is a reading of file_time_now() from before the `stat`.
bool is_old_enough_to_trust(const struct stat& status, FileTime before);

}  // namespace joyride::workspace
