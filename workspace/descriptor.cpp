#include "workspace/descriptor.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>

#include <cerrno>
#include <system_error>

namespace joyride::workspace {

bool write_all(int fd, std::string_view bytes) {
  while (!bytes.empty()) {
    const auto written = TEMP_FAILURE_RETRY(::write(fd, bytes.data(), bytes.size()));
    if (written >= 0) {
      bytes.remove_prefix(written);
    } else if (pollfd room{fd, POLLOUT}; errno != EAGAIN || TEMP_FAILURE_RETRY(::poll(&room, 1, -1)) < 0) {
      return false;
    }
  }
  return true;
}

void throw_if_exhausted(std::string_view path) {
  if (const int error = errno; error == EMFILE || error == ENFILE || error == ENOMEM) {
    throw Shortage("cannot read " + std::string(path) + ": " + std::generic_category().message(error));
  }
}

Descriptor open_path(const std::string& path, int flags) {
  Descriptor file(::open(path.c_str(), flags | O_CLOEXEC));
  if (!file) {
    throw_if_exhausted(path);
  }
  return file;
}

std::optional<std::string> read_file(const std::string& path) {
  const auto file = open_path(path, O_RDONLY | O_NONBLOCK | O_NOCTTY);
  struct stat status {};
  if (!file || ::fstat(file.get(), &status) != 0 || !S_ISREG(status.st_mode)) {
    return std::nullopt;
  }
  std::string bytes(status.st_size + 1024, '\0');
  std::size_t size = 0;
  while (const auto got = TEMP_FAILURE_RETRY(::read(file.get(), &bytes[size], bytes.size() - size))) {
    if (got < 0) {
      return std::nullopt;
    }
    size += got;
    if (size == bytes.size()) {
      bytes.resize(2 * size);
    }
  }
  bytes.resize(size);
  return bytes;
}

}  // namespace joyride::workspace
