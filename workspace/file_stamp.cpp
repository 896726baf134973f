#include "workspace/file_stamp.hpp"

#include <array>
#include <ctime>
#include <string_view>

namespace joyride::workspace {

FileTime file_time_now() {
  timespec now{};
  ::clock_gettime(CLOCK_REALTIME_COARSE, &now);
  return file_time(now);
}

std::uint64_t stamp_of(const struct stat& status) {
  const std::array<std::uint64_t, 6> fields{status.st_dev,
                                            status.st_ino,
                                            status.st_mode,
                                            static_cast<std::uint64_t>(status.st_size),
                                            static_cast<std::uint64_t>(file_time(status.st_mtim).count()),
                                            static_cast<std::uint64_t>(file_time(status.st_ctim).count())};
  return std::hash<std::string_view>{}({reinterpret_cast<const char*>(fields.data()), sizeof fields});
}

bool is_old_enough_to_trust(const struct stat& status, FileTime before) {
  // A whole number of seconds suggests a filesystem that keeps nothing finer.
  const auto step = status.st_ctim.tv_nsec == 0 ? std::chrono::seconds(2) : std::chrono::seconds(0);
  return file_time(status.st_ctim) + step < before;
}

}  // namespace joyride::workspace
