#pragma once

#include <string_view>

#include "policy/paths.hpp"
#include "policy/word_list.hpp"

// The kernel's generated files have no state that `stat` could prove. A run may use only those listed here.
namespace joyride::policy {

constexpr bool is_generated(std::string_view path) {
  return is_within(path, "/proc") || is_within(path, "/sys");
}

/// Whether the path describes only the machine and its load, or is a device that carries nothing from outside.
constexpr bool is_no_input(std::string_view path) {
  constexpr WordList listed{
      "/proc/cgroups /proc/cpuinfo /proc/filesystems /proc/loadavg /proc/meminfo /proc/mounts /proc/stat /proc/sys "
      "/proc/uptime /proc/version /proc/version_signature /proc/net/if_inet6 /proc/net/ipv6_route "
      "/sys/devices/system /sys/fs/cgroup /sys/fs/selinux /sys/kernel/mm "
      "/dev/full /dev/null /dev/ptmx /dev/pts/ptmx /dev/random /dev/urandom /dev/zero"};
  return !listed.find([&](std::string_view folder) { return is_within(path, folder); }).empty();
}

}  // namespace joyride::policy
