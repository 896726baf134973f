#include "workspace/mount_table.hpp"

#include <fcntl.h>
#include <poll.h>

#include <algorithm>
#include <iterator>

#include "policy/words.hpp"

namespace joyride::workspace {
namespace {

constexpr const char* mount_table_path = "/proc/self/mountinfo";

std::set<std::string> read_mount_lines() {
  const auto table = read_file(mount_table_path).value_or("");
  const auto lines = policy::split(table, '\n');
  return {lines.begin(), lines.end() - 1};
}

/// The fifth field, in which a space and its like are written as \040.
std::string mount_point(const std::string& line) {
  std::string path(policy::split(line, ' ').at(4));
  for (auto escape = path.find('\\'); escape != std::string::npos; escape = path.find('\\', escape + 1)) {
    path.replace(escape, 4, 1, static_cast<char>(std::stoi(path.substr(escape + 1, 3), nullptr, 8)));
  }
  return path;
}

}  // namespace

MountTable::MountTable() : table_(open_path(mount_table_path, O_RDONLY)), lines_(read_mount_lines()) {}

std::vector<std::string> MountTable::take_changes() {
  std::vector<std::string> changed;
  if (pollfd wait{table_.get(), POLLPRI}; ::poll(&wait, 1, 0) > 0) {
    auto lines = read_mount_lines();
    std::ranges::set_symmetric_difference(lines_, lines, std::back_inserter(changed));
    std::ranges::transform(changed, changed.begin(), mount_point);
    lines_ = std::move(lines);
  }
  return changed;
}

}  // namespace joyride::workspace
