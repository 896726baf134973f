#include "runner/fstat_site.hpp"

#include <fcntl.h>

#include <algorithm>

#include "policy/words.hpp"
#include "workspace/descriptor.hpp"

namespace joyride::runner {
namespace {

/// `maps` is the text of /proc/PID/maps.
bool is_constant_part_of_libc(std::string_view maps, std::uint64_t address) {
  return std::ranges::any_of(policy::split(maps, '\n'), [&](std::string_view line) {
    if (!line.ends_with("/libc.so.6")) {
      return false;
    }
    char* rest = nullptr;
    const auto begin = std::strtoull(line.data(), &rest, 16);
    const auto end = std::strtoull(rest + 1, &rest, 16);
    return begin <= address && address < end && std::string_view(rest).starts_with(" r-");
  });
}

}  // namespace

void FstatFinder::consider(const Call& call) {
  constexpr std::size_t most_tries = 16;
  const auto code = call.data.instruction_pointer;
  const auto path = call.data.args[call.row.first.path];
  if (site_ || call.number_at(call.row.flags) != AT_EMPTY_PATH || tried_paths_.size() == most_tries ||
      !tried_paths_.insert(path).second) {
    return;
  }
  const auto maps = workspace::read_file(call.tracee.entry("maps")).value_or("");
  if (call.tracee.read_text(path) == "" && is_constant_part_of_libc(maps, code) &&
      is_constant_part_of_libc(maps, path)) {
    site_ = {static_cast<std::uint32_t>(code % policy::FstatSite::page), static_cast<std::uint32_t>(path - code)};
  }
}

}  // namespace joyride::runner
