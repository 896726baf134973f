#include "workspace/process_environment.hpp"

#include <sys/utsname.h>
#include <unistd.h>

#include <algorithm>
#include <span>
#include <utility>

#include "policy/keys.hpp"

namespace joyride::workspace {

namespace {

thread_local std::shared_ptr<const policy::Environment> pinned_environment;

}  // namespace

PinnedEnvironment::PinnedEnvironment(std::shared_ptr<const policy::Environment> environment)
    : previous_(std::exchange(pinned_environment, std::move(environment))) {}

PinnedEnvironment::~PinnedEnvironment() {
  pinned_environment = std::move(previous_);
}

std::shared_ptr<const policy::Environment> process_environment() {
  if (pinned_environment) {
    return pinned_environment;
  }
  thread_local std::vector<std::string> last_seen;
  thread_local std::shared_ptr<const policy::Environment> environment;
  std::size_t count = 0;
  while (environ != nullptr && environ[count] != nullptr) {
    ++count;
  }
  const std::span now(environ, count);
  if (!environment || !std::ranges::equal(last_seen, now, std::equal_to{})) {
    environment = nullptr;
    last_seen.assign(now.begin(), now.end());
    environment = std::make_shared<policy::Environment>(last_seen);
  }
  return environment;
}

policy::Digest process_identity() {
  utsname machine{};
  ::uname(&machine);
  return policy::digest_of(::geteuid(), ::getegid(), std::string_view(machine.nodename));
}

}  // namespace joyride::workspace
