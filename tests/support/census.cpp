#include "tests/support/census.hpp"

#include <sys/wait.h>

#include <chrono>
#include <filesystem>
#include <thread>

#include "workspace/descriptor.hpp"

namespace joyride::testing {
namespace {

std::size_t count_names(const char* folder) {
  return std::distance(std::filesystem::directory_iterator(folder), {});
}

std::size_t count_children() {
  // Orphans that were passed to this process and have ended are no leak.
  while (::waitpid(-1, nullptr, WNOHANG) > 0) {
  }
  std::size_t count = 0;
  const auto parent_line = "\nPPid:\t" + std::to_string(::getpid()) + "\n";
  for (const auto& process : std::filesystem::directory_iterator("/proc")) {
    count += workspace::read_file(process.path() / "status").value_or("").find(parent_line) != std::string::npos;
  }
  return count;
}

}  // namespace

Census Census::take() {
  return {count_names("/proc/self/fd"), count_names("/proc/self/task"), count_children()};
}

Census Census::settle_at(const Census& expected) {
  using namespace std::chrono_literals;
  auto census = take();
  for (const auto end = std::chrono::steady_clock::now() + 30s;
       census != expected && std::chrono::steady_clock::now() < end; census = take()) {
    std::this_thread::sleep_for(2ms);
  }
  return census;
}

std::string Census::text() const {
  return std::to_string(descriptors) + " descriptors, " + std::to_string(threads) + " threads, " +
         std::to_string(children) + " children";
}

std::size_t status_kibibytes(const std::string& field, const std::string& process) {
  const auto status = workspace::read_file("/proc/" + process + "/status").value();
  return std::stoul(status.substr(status.find(field + ":") + field.size() + 1));
}

}  // namespace joyride::testing
