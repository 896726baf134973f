#pragma once

#include <sys/syscall.h>

#include <array>
#include <cstdint>
#include <string_view>

#include "policy/path_fact.hpp"

// The system calls through which a process can learn of, or act on, anything outside itself. A change through an open
// descriptor needs no row: the file was either opened for writing, or its stamp gives the change away.
namespace joyride::runner {

enum class Effect : std::uint8_t {
  open,
  open_with_struct,
  status,
  kind,
  list,
  execute,
  create,
  truncate,
  modify,
  set_times,
  remove,
  move,
  hard_link,
  new_socket,
  bind,
  listen,
  connect,
  send_to,
  send_message,
  read,
  stop_blocking,
  signal,
  debug,
  filter_calls,
  io_uring,
  unprovable,
};

inline constexpr int no_argument = -1;

/// Which arguments hold a path and the folder that it is relative to.
struct PathArguments {
  int folder = no_argument;
  int path = no_argument;
};

struct CallRow {
  int number;
  Effect effect;
  PathArguments first{};
  policy::Links links = policy::Links::follow;
  int flags = no_argument;
  PathArguments second{};
  std::string_view name{};
};

/// Linux 6.17's last call. A later one might do anything.
inline constexpr int last_known_call = 469;

#ifdef __x86_64__
inline constexpr auto call_table = [] {
  using enum Effect;
  using enum policy::Links;
  constexpr PathArguments plain{no_argument, 0};
  constexpr PathArguments at{0, 1};
  constexpr int fchmodat2 = 452;
  constexpr int setxattrat = 463;
  constexpr int getxattrat = 464;
  constexpr int listxattrat = 465;
  constexpr int removexattrat = 466;
  constexpr int file_getattr = 468;
  constexpr int file_setattr = 469;
  constexpr auto refused = [](int number, std::string_view name) {
    return CallRow{.number = number, .effect = unprovable, .name = name};
  };
  return std::to_array<CallRow>({
      {SYS_newfstatat, status, at, follow, 3},
      {SYS_openat, open, at, follow, 2},
      {SYS_statx, status, at, follow, 2},
      {SYS_stat, status, plain},
      {SYS_lstat, status, plain, keep},
      {SYS_open, open, plain, follow, 1},
      {SYS_openat2, open_with_struct, at, follow, 2},
      {SYS_getdents64, list},
      {SYS_getdents, list},
      {SYS_access, kind, plain},
      {SYS_faccessat, kind, at},
      {SYS_faccessat2, kind, at, follow, 3},
      {SYS_readlink, kind, plain, keep},
      {SYS_readlinkat, kind, at, keep},
      {SYS_chdir, kind, plain},
      {SYS_statfs, kind, plain},
      {SYS_inotify_add_watch, kind, {no_argument, 1}},
      {SYS_getxattr, status, plain},
      {SYS_lgetxattr, status, plain, keep},
      {SYS_listxattr, status, plain},
      {SYS_llistxattr, status, plain, keep},
      {getxattrat, status, at, follow, 2},
      {listxattrat, status, at, follow, 2},
      {file_getattr, status, at, follow, 4},
      {SYS_execve, execute, plain},
      {SYS_execveat, execute, at, follow, 4},
      {SYS_mkdir, create, plain, keep},
      {SYS_mkdirat, create, at, keep},
      {SYS_mknod, create, plain, keep},
      {SYS_mknodat, create, at, keep},
      {SYS_symlink, create, {no_argument, 1}, keep},
      {SYS_symlinkat, create, {1, 2}, keep},
      {SYS_creat, truncate, plain},
      {SYS_truncate, modify, plain},
      {SYS_chmod, modify, plain},
      {SYS_fchmodat, modify, at},
      {fchmodat2, modify, at, follow, 3},
      {SYS_chown, modify, plain},
      {SYS_lchown, modify, plain, keep},
      {SYS_fchownat, modify, at, follow, 4},
      {SYS_setxattr, modify, plain},
      {SYS_lsetxattr, modify, plain, keep},
      {SYS_removexattr, modify, plain},
      {SYS_lremovexattr, modify, plain, keep},
      {setxattrat, modify, at, follow, 2},
      {removexattrat, modify, at, follow, 2},
      {file_setattr, modify, at, follow, 4},
      {SYS_utime, set_times, plain},
      {SYS_utimes, set_times, plain},
      {SYS_futimesat, set_times, at},
      {SYS_utimensat, set_times, at, follow, 3},
      {SYS_unlink, remove, plain, keep},
      {SYS_unlinkat, remove, at, keep},
      {SYS_rmdir, remove, plain, keep},
      {SYS_rename, move, plain, keep, no_argument, {no_argument, 1}},
      {SYS_renameat, move, at, keep, no_argument, {2, 3}},
      {SYS_renameat2, move, at, keep, 4, {2, 3}},
      {SYS_link, hard_link, plain, keep, no_argument, {no_argument, 1}},
      {SYS_linkat, hard_link, at, keep, 4, {2, 3}},
      {SYS_socket, new_socket},
      {SYS_bind, bind},
      {SYS_listen, listen},
      {SYS_connect, connect},
      {SYS_sendto, send_to},
      {SYS_sendmsg, send_message},
      {SYS_sendmmsg, send_message},
      {SYS_read, read},
      {SYS_readv, read},
      {SYS_recvfrom, read},
      {SYS_recvmsg, read},
      {SYS_splice, read},
      {SYS_ioctl, stop_blocking},
      {SYS_kill, signal},
      {SYS_rt_sigqueueinfo, signal},
      {SYS_pidfd_open, signal},
      {SYS_ptrace, debug},
      {SYS_seccomp, filter_calls},
      {SYS_io_uring_setup, io_uring},
      refused(SYS_chroot, "chroot"),
      refused(SYS_pivot_root, "pivot_root"),
      refused(SYS_setns, "setns"),
      refused(SYS_mount, "mount"),
      refused(SYS_umount2, "umount"),
      refused(SYS_move_mount, "move_mount"),
      refused(SYS_open_tree, "open_tree"),
      refused(SYS_name_to_handle_at, "name_to_handle_at"),
      refused(SYS_open_by_handle_at, "open_by_handle_at"),
      refused(SYS_shmget, "shmget"),
      refused(SYS_semget, "semget"),
      refused(SYS_msgget, "msgget"),
      refused(SYS_mq_open, "mq_open"),
      refused(SYS_add_key, "add_key"),
      refused(SYS_request_key, "request_key"),
      refused(SYS_keyctl, "keyctl"),
      refused(SYS_bpf, "bpf"),
  });
}();
#else
inline constexpr std::array<CallRow, 0> call_table{};
#endif

}  // namespace joyride::runner
