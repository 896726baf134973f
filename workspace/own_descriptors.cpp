#include "workspace/own_descriptors.hpp"

#include <unistd.h>

#include <exception>

#include "workspace/threads.hpp"

namespace joyride::workspace {

void with_own_descriptors(const std::function<void()>& body, const std::function<void()>& meanwhile) {
  std::exception_ptr error;
  auto thread = start_thread([&] {
    // If the kernel refuses, the body shares the host's table, and fails only if that is still full.
    ::close_range(STDERR_FILENO + 1, ~0U, CLOSE_RANGE_UNSHARE);
    try {
      body();
    } catch (...) {
      error = std::current_exception();
    }
  });
  meanwhile();
  thread.join();
  if (error) {
    std::rethrow_exception(error);
  }
}

}  // namespace joyride::workspace
