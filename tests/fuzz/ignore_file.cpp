#include <array>
#include <vector>

#include "policy/gitignore.hpp"
#include "tests/fuzz/targets.hpp"
#include "tests/support/sandbox.hpp"
#include "workspace/child_process.hpp"

namespace joyride::fuzz {
namespace {

// clang-format off
constexpr auto rule_pieces = std::to_array<std::string_view>({
    "a", "a", "b", "é", "1", " ", "\t", "/", "/", "\n", "\n", "\r", "\xef\xbb\xbf", {"\0", 1}, "#", "!", "\\",
    "*", "*", "**", "?", "[", "[", "]", "]", "^", "-", ":", "[:alpha:]", "[:space:]", "[:punct:]",
});
constexpr auto odd_names = std::to_array<std::string_view>({
    "b", "ab", "ba", "aba", "é", "1", " ", "a ", "\t", "\r", "#", "!", "!a", "\\", "*", "[", "]", "[a]", "-", "^",
});
// clang-format on

class IgnoreJudge {
 public:
  struct Path {
    std::string text;
    bool is_folder;
  };

  IgnoreJudge() {
    box_.sh("git init -q");
    for (const std::string folder : {"", "a/", "a/a/", "a/bb/", "a/bb/a/"}) {
      if (!folder.empty()) {
        paths_.push_back({folder.substr(0, folder.size() - 1), true});
      }
      for (const auto name : odd_names) {
        box_.write(paths_.emplace_back(Path{folder + std::string(name), false}).text, "");
      }
    }
  }

  const std::vector<Path>& paths() const { return paths_; }

  /// A line for each path: `.gitignore:NUMBER:RULE` or `::`, a tab, and the path.
  std::string ask_git(const std::string& rules) const {
    box_.write(".gitignore", rules);
    workspace::Program git{{"/usr/bin/git", "check-ignore", "--verbose", "--non-matching", "--"}, box_.root(), {}};
    std::ranges::transform(paths_, std::back_inserter(git.argv), &Path::text);
    return workspace::collect_output(std::move(git), {}).out;
  }

 private:
  testing::Sandbox box_;
  std::vector<Path> paths_;
};

bool says_ignored(std::string_view verdict) {
  const auto source = take_until(verdict, ':');
  take_until(verdict, ':');
  return !source.empty() && !verdict.starts_with('!');
}

bool is_ignored(const policy::IgnoreFile& rules, std::string_view path, bool is_folder) {
  const auto slash = path.rfind('/');
  return (slash != std::string_view::npos && is_ignored(rules, path.substr(0, slash), true)) ||
         rules.match(path, is_folder) == policy::IgnoreFile::Verdict::ignored;
}

}  // namespace

void try_ignore_file(std::string_view input) {
  static const IgnoreJudge judge;
  const auto text = spell(input, rule_pieces);
  const policy::IgnoreFile rules(text);
  const auto answer = judge.ask_git(text);
  std::string_view verdicts = answer;
  for (const auto& [path, is_folder] : judge.paths()) {
    const auto verdict = take_until(verdicts, '\n');
    require(!verdict.empty() && is_ignored(rules, path, is_folder) == says_ignored(verdict), text, path, verdict);
  }
}

}  // namespace joyride::fuzz
