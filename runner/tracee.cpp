#include "runner/tracee.hpp"

#include <fcntl.h>
#include <sys/uio.h>

#include <cerrno>
#include <climits>
#include <cstring>

#include "policy/words.hpp"
#include "workspace/descriptor.hpp"

namespace joyride::runner {

bool Tracee::read_memory(std::uint64_t address, void* bytes, std::size_t size) const {
  const iovec ours{bytes, size};
  const iovec theirs{reinterpret_cast<void*>(address), size};
  const auto got = ::process_vm_readv(thread, &ours, 1, &theirs, 1, 0);
  if (got < 0 && errno != EFAULT && errno != ESRCH) {
    throw Unprovable{"a process that cannot be inspected"};
  }
  return got == static_cast<ssize_t>(size);
}

std::optional<std::string> Tracee::read_text(std::uint64_t address) const {
  constexpr std::size_t page = 4096;
  char piece[256];
  for (std::string text; address != 0 && text.size() < PATH_MAX;) {
    const auto size = std::min(sizeof piece, page - address % page);
    if (!read_memory(address, piece, size)) {
      break;
    }
    const auto length = ::strnlen(piece, size);
    text.append(piece, length);
    if (length < size) {
      return text;
    }
    address += size;
  }
  return std::nullopt;
}

std::string Tracee::entry(std::string_view name) const {
  return ("/proc/" + std::to_string(thread) + "/").append(name);
}

std::string Tracee::link(std::string_view name) const {
  char target[PATH_MAX];
  const auto size = ::readlink(entry(name).c_str(), target, sizeof target);
  if (size < 0 && errno != ENOENT && errno != ESRCH && errno != EINVAL) {
    throw Unprovable{"a process that cannot be inspected"};
  }
  return {target, static_cast<std::size_t>(std::max<ssize_t>(size, 0))};
}

std::string Tracee::path_of(int descriptor) const {
  return link(descriptor == AT_FDCWD ? "cwd" : "fd/" + std::to_string(descriptor));
}

std::vector<std::string> Tracee::texts(std::string_view name) const {
  const auto joined = workspace::read_file(entry(name)).value_or("");
  const auto pieces = policy::split(joined, '\0');
  return {pieces.begin(), pieces.end() - 1};
}

std::string TaskStatus::operator[](std::string_view field) const {
  const auto label = ("\n" + std::string(field)).append(":\t");
  const auto at = text.find(label);
  const auto rest = at == std::string::npos ? "" : std::string_view(text).substr(at + label.size());
  return std::string(rest.substr(0, rest.find('\n')));
}

TaskStatus Tracee::status() const {
  return {workspace::read_file(entry("status")).value_or("")};
}

bool Tracee::has_signal_in(std::string_view field, int signal) const {
  return (std::stoull(std::string("0").append(status()[field]), nullptr, 16) >> (signal - 1) & 1) != 0;
}

}  // namespace joyride::runner
