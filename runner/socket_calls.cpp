#include "runner/socket_calls.hpp"

#include <arpa/inet.h>
#include <fcntl.h>
#include <linux/netlink.h>
#include <sys/uio.h>
#include <sys/un.h>
#include <sys/xattr.h>

#include <algorithm>
#include <cstring>

#include "policy/paths.hpp"
#include "policy/words.hpp"
#include "workspace/descriptor.hpp"

namespace joyride::runner {

struct SocketCalls::Address {
  int family = AF_UNSPEC;
  /// A host's number, a path, or an abstract name with its leading NUL.
  std::string name;
  int port = 0;

  Address(Tracee tracee, std::uint64_t pointer, std::size_t size) {
    union {
      sockaddr_storage any;
      sockaddr_un local;
      sockaddr_in four;
      sockaddr_in6 six;
    } raw{};
    size = std::min(size, sizeof raw.local);
    if (pointer == 0 || size < sizeof raw.any.ss_family || !tracee.read_memory(pointer, &raw, size)) {
      return;
    }
    family = raw.any.ss_family;
    if (family == AF_UNIX) {
      name.assign(raw.local.sun_path, size - sizeof raw.any.ss_family);
      name.resize(name.starts_with('\0') ? name.size() : std::strlen(name.c_str()));
    } else if (char text[INET6_ADDRSTRLEN]{}; family == AF_INET || family == AF_INET6) {
      const void* host = family == AF_INET ? static_cast<const void*>(&raw.four.sin_addr) : &raw.six.sin6_addr;
      name = ::inet_ntop(family, host, text, sizeof text);
      port = ntohs(raw.four.sin_port);
    }
  }

  bool is_path() const { return family == AF_UNIX && !name.empty() && name[0] != '\0'; }
  bool is_this_machine() const {
    return name.starts_with("127.") || name.starts_with("::ffff:127.") || policy::lists("0.0.0.0 :: ::1", name);
  }
};

namespace {

/// The sockets that are bound to the port, from the kernel's tables. Those that are connected do not count.
std::vector<std::string> sockets_on_port(Tracee tracee, const std::string& protocol, int port) {
  constexpr std::size_t inode_column = 9;
  const auto port_in = [](std::string_view address) {
    return std::stoi(std::string(address.substr(address.find(':') + 1)), nullptr, 16);
  };
  std::vector<std::string> sockets;
  for (const auto* version : {"", "6"}) {
    const auto table = workspace::read_file(tracee.entry("net/" + protocol + version)).value_or("");
    for (const auto row : policy::split(table, '\n')) {
      auto columns = policy::split(row, ' ');
      std::erase(columns, "");
      if (columns.size() > inode_column && columns[0] != "sl" && port_in(columns[1]) == port &&
          port_in(columns[2]) == 0) {
        sockets.push_back("socket:[" + std::string(columns[inode_column]) + "]");
      }
    }
  }
  return sockets;
}

std::string protocol_of(const Call& call) {
  char name[32]{};
  const auto descriptor = call.tracee.entry("fd/" + std::to_string(call.number_at(0)));
  ::getxattr(descriptor.c_str(), "system.sockprotoname", name, sizeof name - 1);
  return std::string_view(name).starts_with("UDP") ? "udp" : "tcp";
}

}  // namespace

void SocketCalls::record(const Call& call) {
  const auto& arguments = call.data.args;
  switch (call.row.effect) {
    case Effect::new_socket: {
      const int family = call.number_at(0);
      const bool is_raw = (call.number_at(1) & ~(SOCK_CLOEXEC | SOCK_NONBLOCK)) == SOCK_RAW;
      if (family == AF_NETLINK ? call.number_at(2) != NETLINK_ROUTE
                               : is_raw || (family != AF_UNIX && family != AF_INET && family != AF_INET6)) {
        throw Unprovable{"a socket of family " + std::to_string(family)};
      }
      return;
    }
    case Effect::bind:
    case Effect::listen:
      return bind(call);
    case Effect::connect:
      return reach(call, {call.tracee, arguments[1], static_cast<socklen_t>(arguments[2])});
    case Effect::send_to:
      return reach(call, {call.tracee, arguments[4], static_cast<socklen_t>(arguments[5])});
    default:
      const int count = call.data.nr == SYS_sendmmsg ? std::min(call.number_at(2), UIO_MAXIOV) : 1;
      msghdr message{};
      for (int index = 0;
           index < count && call.tracee.read_memory(arguments[1] + index * sizeof(mmsghdr), &message, sizeof message);
           ++index) {
        reach(call, {call.tracee, reinterpret_cast<std::uint64_t>(message.msg_name), message.msg_namelen});
      }
  }
}

PathNode* SocketCalls::node_of(Tracee tracee, const std::string& path) {
  auto* node = log_.resolve(tracee, policy::join_path(tracee.path_of(AT_FDCWD), path), policy::Links::follow);
  if (node != nullptr) {
    log_.note_use(tracee, *node, Use::kind);
  }
  return node;
}

void SocketCalls::bind(const Call& call) {
  bound_sockets_.insert(call.tracee.path_of(call.number_at(0)));
  if (call.row.effect == Effect::listen) {
    return;
  }
  const Address address(call.tracee, call.data.args[1], static_cast<socklen_t>(call.data.args[2]));
  if (address.is_path()) {
    if (auto* node = node_of(call.tracee, address.name); node != nullptr && !PathLog::status_now(*node).exists()) {
      PathLog::note_overwrite(*node);
    }
  } else if (address.family == AF_UNIX) {
    own_abstract_names_.insert(address.name);
  }
}

void SocketCalls::reach(const Call& call, const Address& address) {
  if (address.is_path()) {
    const auto* node = node_of(call.tracee, address.name);
    if (node == nullptr || (node->before.exists() && !node->overwritten)) {
      throw Unprovable{"the socket " + address.name};
    }
  } else if (address.family == AF_UNIX && !address.name.empty() && !own_abstract_names_.contains(address.name)) {
    throw Unprovable{"the socket @" + address.name.substr(1, address.name.find('\0', 1) - 1)};
  } else if (address.port != 0) {
    // Nobody can listen on port 0: the C library connects there to learn its own address.
    reach_port(call, address);
  }
}

void SocketCalls::reach_port(const Call& call, const Address& address) {
  const auto protocol = protocol_of(call);
  const auto endpoint = address.name + " port " + std::to_string(address.port) + " (" + protocol + ")";
  if (own_ports_.contains(endpoint)) {
    return;
  }
  const auto sockets =
      address.is_this_machine() ? sockets_on_port(call.tracee, protocol, address.port) : std::vector<std::string>{};
  if (sockets.empty() || !std::ranges::all_of(sockets, [&](auto& one) { return bound_sockets_.contains(one); })) {
    throw Unprovable{"the socket at " + endpoint};
  }
  own_ports_.insert(endpoint);
}

}  // namespace joyride::runner
