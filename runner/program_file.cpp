#include "runner/program_file.hpp"

#include <elf.h>
#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/xattr.h>

#include <climits>
#include <cstring>

#include "workspace/descriptor.hpp"

namespace joyride::runner {
namespace {

std::string loader_of(int file, const Elf64_Ehdr& header) {
  for (std::size_t index = 0; index < header.e_phnum; ++index) {
    Elf64_Phdr segment{};
    if (::pread(file, &segment, sizeof segment, static_cast<off_t>(header.e_phoff + index * sizeof segment)) <= 0) {
      break;
    }
    if (char path[PATH_MAX]{};
        segment.p_type == PT_INTERP && ::pread(file, path, sizeof path - 1, static_cast<off_t>(segment.p_offset)) > 0) {
      return path;
    }
  }
  return {};
}

}  // namespace

std::string interpreter_of(const std::string& program) {
  const workspace::Descriptor file(::open(program.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
  char buffer[256]{};
  std::string_view start(buffer, std::max<ssize_t>(0, ::read(file.get(), buffer, sizeof buffer)));
  if (start.starts_with("#!")) {
    start.remove_prefix(std::min(start.size(), start.find_first_not_of(" \t", 2)));
    return std::string(start.substr(0, start.find_first_of(" \t\n")));
  }
  Elf64_Ehdr header{};
  std::memcpy(&header, buffer, sizeof header);
  return start.starts_with(ELFMAG) && header.e_ident[EI_CLASS] == ELFCLASS64 ? loader_of(file.get(), header) : "";
}

bool gains_privileges(const std::string& program, const struct stat& status) {
  const bool sets_user = (status.st_mode & S_ISUID) != 0 && status.st_uid != ::geteuid();
  const bool sets_group = (status.st_mode & S_ISGID) != 0 && status.st_gid != ::getegid();
  const bool has_capabilities = ::geteuid() != 0 && ::getxattr(program.c_str(), "security.capability", nullptr, 0) > 0;
  return (sets_user || sets_group || has_capabilities) && ::prctl(PR_GET_NO_NEW_PRIVS, 0, 0, 0, 0) == 0;
}

}  // namespace joyride::runner
