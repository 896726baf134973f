#pragma once

#include <map>
#include <string>
#include <string_view>

namespace joyride::testing {

struct Run {
  int exit_code;
  std::string out;
  std::string err;
};

/// A temporary world for one test: the workspace `work/`, with `home/` and `outside/bin/` beside it.
class Sandbox {
 public:
  Sandbox();
  Sandbox(const Sandbox&) = delete;
  Sandbox& operator=(const Sandbox&) = delete;
  ~Sandbox();

  const std::string& root() const { return root_; }
  std::string path(std::string_view relative) const;

  /// The variables that keep commands away from the real home folder.
  std::map<std::string, std::string> env() const;

  void write(std::string_view relative, std::string_view content) const;

  /// Runs plain bash in the workspace.
  Run bash(const std::string& line) const;

  /// The same, but any failing step fails the test. Returns the standard output.
  std::string sh(const std::string& script) const;

  /// Commits README.md, src/a.txt, src/deep/b.txt and a .gitignore for build/.
  void make_repository() const;

 private:
  std::string base_;
  std::string root_;
};

}  // namespace joyride::testing
