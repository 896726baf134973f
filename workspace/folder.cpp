#include "workspace/folder.hpp"

#include <dirent.h>
#include <fcntl.h>
#include <linux/magic.h>
#include <sys/stat.h>
#include <sys/vfs.h>

#include <algorithm>
#include <array>
#include <cstdint>

namespace joyride::workspace {

Descriptor open_folder(const std::string& path) {
  return open_path(path, O_RDONLY | O_DIRECTORY);
}

bool list_folder(const Descriptor& folder, const std::function<void(std::string_view, unsigned char)>& visit) {
  alignas(dirent64) char buffer[16384];
  while (const auto size = ::getdents64(folder.get(), buffer, sizeof buffer)) {
    if (size < 0) {
      return false;
    }
    for (const char* next = buffer; next < buffer + size;) {
      const auto* entry = reinterpret_cast<const dirent64*>(next);
      next += entry->d_reclen;
      const std::string_view name = entry->d_name;
      if (name == "." || name == "..") {
        continue;
      }
      if (entry->d_type != DT_UNKNOWN) {
        visit(name, entry->d_type);
      } else if (struct stat status{}; ::fstatat(folder.get(), entry->d_name, &status, AT_SYMLINK_NOFOLLOW) == 0) {
        visit(name, IFTODT(status.st_mode));
      }
    }
  }
  return true;
}

bool is_on_local_filesystem(const std::string& path) {
  constexpr std::uint32_t zfs = 0x2fc12fc1;
  constexpr std::uint32_t bcachefs = 0xca451a4e;
  static constexpr auto local = std::to_array<std::uint32_t>(
      {EXT4_SUPER_MAGIC, XFS_SUPER_MAGIC, BTRFS_SUPER_MAGIC, F2FS_SUPER_MAGIC, TMPFS_MAGIC, RAMFS_MAGIC,
       OVERLAYFS_SUPER_MAGIC, SQUASHFS_MAGIC, EROFS_SUPER_MAGIC_V1, zfs, bcachefs});
  struct statfs filesystem {};
  return ::statfs(path.c_str(), &filesystem) == 0 &&
         std::ranges::count(local, static_cast<std::uint32_t>(filesystem.f_type)) > 0;
}

}  // namespace joyride::workspace
