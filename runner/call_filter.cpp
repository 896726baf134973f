#include "runner/call_filter.hpp"

#include <fcntl.h>
#include <linux/audit.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/socket.h>

#include <cerrno>
#include <cstring>
#include <vector>

#include "runner/call_table.hpp"

// Debian's libseccomp can neither set WAIT_KILLABLE_RECV nor match calls that it does not know, so this is plain BPF.
namespace joyride::runner {
namespace {

using Instructions = std::vector<sock_filter>;

/// In an unused argument, it lets the one `sendmsg` pass that nobody could yet answer for.
constexpr std::uint32_t handover_mark = 0x6a6f7972;

constexpr sock_filter allow_call = BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW);
constexpr sock_filter report_call = BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_USER_NOTIF);

sock_filter load_word(std::size_t offset) {
  return BPF_STMT(BPF_LD | BPF_W | BPF_ABS, static_cast<std::uint32_t>(offset));
}

sock_filter load_argument(int index, bool high_half = false) {
  return load_word(offsetof(seccomp_data, args) + sizeof(std::uint64_t) * index + (high_half ? 4 : 0));
}

sock_filter skip_unless_equal(std::uint32_t value, std::size_t count) {
  return BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, value, 0, static_cast<std::uint8_t>(count));
}

Instructions verdict_sparing(const policy::FstatSite& site, const CallRow& row) {
  constexpr auto code = offsetof(seccomp_data, instruction_pointer);
  constexpr sock_filter remember = BPF_STMT(BPF_MISC | BPF_TAX, 0);
  constexpr sock_filter subtract = BPF_STMT(BPF_ALU | BPF_SUB | BPF_X, 0);
  const std::pair<Instructions, std::uint32_t> conditions[]{
      {{load_argument(row.flags)}, AT_EMPTY_PATH},
      {{load_word(code), BPF_STMT(BPF_ALU | BPF_AND | BPF_K, policy::FstatSite::page - 1)}, site.place_in_page},
      {{load_word(code), remember, load_argument(row.first.path), subtract}, site.distance_to_path},
      {{load_word(code + 4), remember, load_argument(row.first.path, true), subtract}, 0},
  };
  Instructions verdict;
  for (const auto& [computation, expected] : conditions) {
    verdict.insert(verdict.end(), computation.begin(), computation.end());
    verdict.insert(verdict.end(), {BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, expected, 1, 0), report_call});
  }
  verdict.push_back(allow_call);
  return verdict;
}

Instructions verdict_for(const CallRow& row, const FilterOptions& options) {
  if (row.number == SYS_newfstatat && options.fstat_site) {
    return verdict_sparing(*options.fstat_site, row);
  }
  switch (row.effect) {
    case Effect::read:
      return {load_argument(0), skip_unless_equal(STDIN_FILENO, 1), report_call, allow_call};
    case Effect::stop_blocking:
      return {load_argument(1), skip_unless_equal(FIONBIO, 1), report_call, allow_call};
    case Effect::send_to:
      return {load_argument(4), skip_unless_equal(0, 3), load_argument(4, true), skip_unless_equal(0, 1), allow_call,
              report_call};
    case Effect::send_message:
      return {load_argument(5), skip_unless_equal(handover_mark, 1), allow_call, report_call};
    default:
      return {report_call};
  }
}

Instructions filter_program(const FilterOptions& options) {
  Instructions program{load_word(offsetof(seccomp_data, arch)),
                       BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, AUDIT_ARCH_X86_64, 1, 0),
                       report_call,
                       load_word(offsetof(seccomp_data, nr)),
                       BPF_JUMP(BPF_JMP | BPF_JGT | BPF_K, last_known_call, 0, 1),
                       report_call};
  for (const auto& row : call_table) {
    if (row.effect != Effect::read || options.watches_stdin) {
      const auto verdict = verdict_for(row, options);
      program.push_back(skip_unless_equal(row.number, verdict.size()));
      program.insert(program.end(), verdict.begin(), verdict.end());
    }
  }
  program.push_back(allow_call);
  return program;
}

/// One byte that can carry one descriptor.
struct Handover {
  char byte = 0;
  iovec data{&byte, 1};
  alignas(cmsghdr) char control[CMSG_SPACE(sizeof(int))]{};
  msghdr message{.msg_iov = &data, .msg_iovlen = 1, .msg_control = control, .msg_controllen = sizeof control};
};

}  // namespace

int install_call_filter(int socket, const FilterOptions& options) {
  if (call_table.empty()) {
    return ENOSYS;
  }
  auto instructions = filter_program(options);
  const sock_fprog program{static_cast<std::uint16_t>(instructions.size()), instructions.data()};
  constexpr auto flags =
      SECCOMP_FILTER_FLAG_NEW_LISTENER | SECCOMP_FILTER_FLAG_WAIT_KILLABLE_RECV | SECCOMP_FILTER_FLAG_SPEC_ALLOW;
  ::prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
  const workspace::Descriptor listener(
      static_cast<int>(::syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, flags, &program)));
  if (!listener) {
    return errno;
  }
  Handover handover;
  auto* header = CMSG_FIRSTHDR(&handover.message);
  header->cmsg_len = CMSG_LEN(sizeof(int));
  header->cmsg_level = SOL_SOCKET;
  header->cmsg_type = SCM_RIGHTS;
  const int descriptor = listener.get();
  std::memcpy(CMSG_DATA(header), &descriptor, sizeof descriptor);
  const int error = ::syscall(SYS_sendmsg, socket, &handover.message, 0, 0, 0, handover_mark) == 1 ? 0 : errno;
  // The mark must not stay in its register, where a later `sendmsg` would carry it along.
  ::syscall(SYS_getpid, 0, 0, 0, 0, 0, 0);
  return error;
}

workspace::Descriptor receive_listener(int socket) {
  Handover handover;
  int listener = -1;
  if (::recvmsg(socket, &handover.message, MSG_CMSG_CLOEXEC) == 1 && CMSG_FIRSTHDR(&handover.message) != nullptr) {
    std::memcpy(&listener, CMSG_DATA(CMSG_FIRSTHDR(&handover.message)), sizeof listener);
    // From Linux 6.6, this hands the processor straight to the listener and back, which is several times faster.
    constexpr auto set_flags = SECCOMP_IOW(4, std::uint64_t);
    constexpr std::uint64_t sync_wake_up = 1;
    ::ioctl(listener, set_flags, sync_wake_up);
  }
  return workspace::Descriptor(listener);
}

}  // namespace joyride::runner
