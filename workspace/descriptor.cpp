#include "workspace/descriptor.hpp"

#include <fcntl.h>
#include <sys/stat.h>

#include <cerrno>

namespace joyride::workspace {

bool write_all(int fd, std::string_view bytes) {
  while (!bytes.empty()) {
    const auto written = TEMP_FAILURE_RETRY(::write(fd, bytes.data(), bytes.size()));
    if (written < 0) {
      return false;
    }
    bytes.remove_prefix(written);
  }
  return true;
}

std::optional<std::string> read_file(const std::string& path) {
  const Descriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY));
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
