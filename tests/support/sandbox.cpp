#include "tests/support/sandbox.hpp"

#include <sys/wait.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <stdexcept>

#include "policy/paths.hpp"
#include "workspace/descriptor.hpp"

namespace joyride::testing {

namespace fs = std::filesystem;

Sandbox::Sandbox() : base_(fs::canonical(fs::temp_directory_path()) / "joyride-test-XXXXXX") {
  if (::mkdtemp(base_.data()) == nullptr) {
    throw std::runtime_error("cannot create " + base_);
  }
  // A command that inherits a descriptor is never reused, and whatever started the tests may have leaked one.
  ::close_range(STDERR_FILENO + 1, ~0U, CLOSE_RANGE_CLOEXEC);
  root_ = base_ + "/work";
  fs::create_directories(root_);
  fs::create_directories(base_ + "/outside/bin");
  write("../home/.gitconfig", "[user]\nname=t\nemail=t@example.com\n[init]\ndefaultBranch=main\n");
}

Sandbox::~Sandbox() {
  std::error_code ignored;
  fs::remove_all(base_, ignored);
}

std::string Sandbox::path(std::string_view relative) const {
  return fs::path(policy::join_path(root_, relative)).lexically_normal();
}

std::map<std::string, std::string> Sandbox::env() const {
  return {{"HOME", base_ + "/home"},
          {"XDG_CONFIG_HOME", base_ + "/home/.config"},
          {"PATH", base_ + "/outside/bin:/usr/bin:/bin"}};
}

void Sandbox::write(std::string_view relative, std::string_view content) const {
  const fs::path file = path(relative);
  fs::create_directories(file.parent_path());
  std::ofstream(file, std::ios::binary) << content;
}

Run Sandbox::bash(const std::string& line) const {
  write("../io/line", line);
  std::string command = "cd '" + root_ + "' && exec env";
  for (const auto& [name, value] : env()) {
    command.append(" ").append(name).append("='").append(value).append("'");
  }
  command += " bash -c \"$(cat ../io/line)\" </dev/null >../io/out 2>../io/err";
  const int status = std::system(command.c_str());
  return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
          workspace::read_file(base_ + "/io/out").value(), workspace::read_file(base_ + "/io/err").value()};
}

std::string Sandbox::sh(const std::string& script) const {
  auto run = bash("set -e\n" + script);
  if (run.exit_code != 0) {
    throw std::runtime_error(script + ": " + run.err);
  }
  return std::move(run.out);
}

void Sandbox::make_repository() const {
  write("README.md", "A scratch project.\n");
  write("src/a.txt", "alpha\n");
  write("src/deep/b.txt", "beta\n");
  write(".gitignore", "build/\n");
  sh("git init -q && git add -A && git commit -qm first");
}

}  // namespace joyride::testing
