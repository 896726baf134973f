#include "runner/untraced_status.hpp"

#include <fcntl.h>
#include <sys/ioctl.h>
#include <sys/mman.h>

namespace joyride::runner {

bool answer_with_untraced_status(const workspace::Descriptor& listener, std::uint64_t id, const Call& call) {
  const int flags = call.number_at(call.row.flags);
  if (call.row.effect != Effect::open || (flags & (O_ACCMODE | O_DIRECTORY | O_PATH)) != O_RDONLY) {
    return false;
  }
  const auto& path = call.text_at(call.row.first.path);
  if (!path.starts_with("/proc/") || !path.ends_with("/status")) {
    return false;
  }
  const auto own = "/proc/" + call.tracee.status()["Tgid"] + "/status";
  auto text = path == "/proc/self/status" || path == own ? workspace::read_file(own).value_or("") : "";
  const auto naming_us = "\nTracerPid:\t" + std::to_string(::getpid()) + "\n";
  const auto place = text.find(naming_us);
  if (place == std::string::npos) {
    return false;
  }
  const workspace::Descriptor copy(::memfd_create("status", MFD_CLOEXEC));
  seccomp_notif_addfd answer{.id = id,
                             .flags = SECCOMP_ADDFD_FLAG_SEND,
                             .srcfd = static_cast<std::uint32_t>(copy.get()),
                             .newfd_flags = static_cast<std::uint32_t>(flags & O_CLOEXEC)};
  return workspace::write_all(copy.get(), text.replace(place, naming_us.size(), "\nTracerPid:\t0\n")) &&
         ::lseek(copy.get(), 0, SEEK_SET) == 0 && ::ioctl(listener.get(), SECCOMP_IOCTL_NOTIF_ADDFD, &answer) >= 0;
}

}  // namespace joyride::runner
