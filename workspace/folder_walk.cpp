#include "workspace/folder_walk.hpp"

#include <dirent.h>
#include <fcntl.h>

#include <cerrno>
#include <system_error>

#include "policy/paths.hpp"
#include "policy/words.hpp"
#include "workspace/folder.hpp"

namespace joyride::workspace {
namespace {

std::uint64_t identity_of_folder(struct stat status) {
  status.st_size = static_cast<off_t>(status.st_uid) << 31 ^ status.st_gid;
  status.st_mtim = status.st_ctim = {};
  return S_ISDIR(status.st_mode) ? stamp_of(status) : 0;
}

/// Git never rewrites an object, and a local clone links all of them.
bool is_in_object_store(std::string_view path) {
  const auto git = path.find("/.git/");
  return git != std::string_view::npos && policy::contains(path.substr(git), "/objects/");
}

std::optional<struct statx> file_status(int folder, const char* name) {
  struct statx status {};
  const bool found = ::statx(folder, name, AT_SYMLINK_NOFOLLOW, STATX_BASIC_STATS, &status) == 0;
  return found && S_ISREG(status.stx_mode) ? std::optional(status) : std::nullopt;
}

bool has_another_path(const struct statx& status) {
  return status.stx_nlink > 1 || (status.stx_attributes & STATX_ATTR_MOUNT_ROOT) != 0;
}

class Walker {
 public:
  explicit Walker(const WalkOrder& order)
      : order_(order), unvisited_(order.roots), result_{order.id, file_time_now()} {}

  WalkResult run(const std::stop_token& stop) && {
    while (!unvisited_.empty()) {
      const auto path = std::move(unvisited_.back());
      unvisited_.pop_back();
      if (auto obstacle = stop.stop_requested() ? "the walk was stopped" : visit(path); !obstacle.empty()) {
        result_.blind_spots[path] = std::move(obstacle);
      }
    }
    return std::move(result_);
  }

 private:
  /// What hides the folder from us, unless it is gone or is closed to commands as well.
  static std::string failure(const std::string& path) {
    const int error = errno;
    const bool closed = error == EACCES && ::faccessat(AT_FDCWD, path.c_str(), X_OK, AT_EACCESS) != 0;
    if (error == ENOENT || error == ENOTDIR || error == ELOOP || closed) {
      return "";
    }
    return error == ENOSPC ? "the limit on inotify watches is reached" : std::generic_category().message(error);
  }

  std::string visit(const std::string& path) {
    const Descriptor folder(::open(path.c_str(), O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC));
    struct stat status {};
    if (!folder || ::fstat(folder.get(), &status) != 0) {
      return failure(path);
    }
    if (status.st_dev != local_device_ && !is_on_local_filesystem(path)) {
      return "the filesystem does not report every write";
    }
    local_device_ = status.st_dev;
    if (order_.inotify) {
      const int watch = order_.inotify->add(path);
      if (watch < 0) {
        return failure(path);
      }
      result_.folders.emplace_back(path, WatchedFolder{watch, identity_of_folder(status), file_time_now()});
    }
    const bool holds_objects = is_in_object_store(path + '/');
    const bool listed = list_folder(folder, [&](std::string_view name, unsigned char type) {
      if (type == DT_DIR) {
        unvisited_.push_back(policy::join_path(path, name));
      } else if (type == DT_REG && !holds_objects) {
        inspect(folder, path, name);
        if (is_signpost(name)) {
          result_.signposts.push_back(policy::join_path(path, name));
        }
      }
    });
    return listed ? "" : failure(path);
  }

  void inspect(const Descriptor& folder, const std::string& path, std::string_view name) {
    if (const auto status = file_status(folder.get(), name.data())) {
      if (has_another_path(*status)) {
        result_.linked_files[policy::join_path(path, name)] = status->stx_ino;
      }
      const auto changed = file_time({status->stx_ctime.tv_sec, status->stx_ctime.tv_nsec});
      if (changed >= order_.changed_since) {
        result_.changed_files.emplace_back(policy::join_path(path, name), changed);
      }
    }
  }

  const WalkOrder& order_;
  std::vector<std::string> unvisited_;
  WalkResult result_;
  std::optional<dev_t> local_device_;
};

}  // namespace

WalkResult walk(const WalkOrder& order, const std::stop_token& stop) {
  return Walker(order).run(stop);
}

std::uint64_t folder_identity(const std::string& path) {
  struct stat status {};
  return ::lstat(path.c_str(), &status) == 0 ? identity_of_folder(status) : 0;
}

std::optional<std::uint64_t> linked_inode(const std::string& path) {
  const auto status = is_in_object_store(path) ? std::nullopt : file_status(AT_FDCWD, path.c_str());
  return status && has_another_path(*status) ? std::optional(status->stx_ino) : std::nullopt;
}

}  // namespace joyride::workspace
