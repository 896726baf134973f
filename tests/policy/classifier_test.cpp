#include "policy/classifier.hpp"

#include <catch2/catch.hpp>

#include "policy/allowlist.hpp"
#include "policy/words.hpp"

namespace joyride::policy {

TEST_CASE("the read-only forms that agents type are allowlisted") {
  const std::string line = GENERATE(
      "pwd", "whoami", "hostname", "which node", "ls", "ls -la src 'a b'", "ls --color=never -- -odd", "git status",
      "git status -sb", "git status --short --branch -uall", "git status --porcelain=v2 -- src", "git status --ignored",
      "git -C pkg --no-pager diff --stat", "git -c color.ui=never diff", "git diff main..HEAD -- src/a.txt",
      "git diff --cached --name-status --diff-filter=AM", "git diff --check -U0 HEAD~1", "git log --oneline -10",
      "git log -n 5 --all --decorate --format='%h %ad %s' --date=short", "git log -p --grep=fix '@{u}..'",
      "git show --stat --oneline HEAD", "git show HEAD:src/a.txt", "git show --no-patch --find-renames stash@{0}",
      "git branch", "git branch -a -vv", "git branch --show-current", "git branch --list 'feat*'",
      "git branch -r --contains HEAD", "git rev-parse HEAD", "git rev-parse --short HEAD",
      "git rev-parse --abbrev-ref HEAD", "git rev-parse --show-toplevel", "git remote -v", "git ls-files -o",
      "git ls-tree -r --name-only HEAD", "git grep -n -i -E -e 'a|b' -- src", "git merge-base --is-ancestor a b",
      "git check-ignore -v build", "git rev-list --count --left-right a...b", "git worktree list", "git stash list",
      "git cat-file -p HEAD", "git reflog -5");
  CAPTURE(line);
  CHECK(classify_line(line, {}).tier == Tier::safe_readonly);
}

TEST_CASE("a command that acts, reads the clock or is unknown is never reused, and the reason says which") {
  using enum Reason;
  const auto [line, reason] = GENERATE(table<std::string, Reason>({
      {" ", command_empty},
      {"cat README.md", command_unknown},
      {"./git status", command_unknown},
      {"/usr/bin/ls", command_unknown},
      {"git status; rm x", unsafe_syntax},
      {"git status\ntouch x", unsafe_syntax},
      {"ls > out", unsafe_syntax},
      {"ls \"$(touch x)\"", unsafe_syntax},
      {"ls *.txt", unsafe_syntax},
      {"A=1 git status", unsafe_syntax},
      {"git commit -m x", env_altering},
      {"git -C pkg config a b", env_altering},
      {"npm install", env_altering},
      {"rm -rf build", env_altering},
      {"hostname other", not_allowlisted},
      {"ls -u", not_allowlisted},
      {"git branch topic", not_allowlisted},
      {"git branch -v topic", not_allowlisted},
      {"git branch --color topic", not_allowlisted},
      {"git branch -- topic", not_allowlisted},
      {"git branch -lD topic", not_allowlisted},
      {"git branch '--format=%(committerdate:relative)'", not_allowlisted},
      {"git diff --stat --output=f", not_allowlisted},
      {"git diff --outp=f", not_allowlisted},
      {"git diff -S --output=f", not_allowlisted},
      {"git diff --ext-diff", not_allowlisted},
      {"git diff /etc/passwd /etc/group", not_allowlisted},
      {"git diff ../a ../b", not_allowlisted},
      {"git log --since=yesterday", not_allowlisted},
      {"git log --format=%ar", not_allowlisted},
      {"git log '--pretty=format:%+cr'", not_allowlisted},
      {"git log '--format=%G?'", not_allowlisted},
      {"git log --date=relative", not_allowlisted},
      {"git log --date human", not_allowlisted},
      {"git log --show-signature", not_allowlisted},
      {"git show 'main@{1 hour ago}'", not_allowlisted},
      {"git -c diff.external=x diff", not_allowlisted},
      {"git --git-dir=x status", not_allowlisted},
      {"git grep -O needle", not_allowlisted},
      {"git reflog expire --all", not_allowlisted},
      {"git remote update", not_allowlisted},
      {"git stash", not_allowlisted},
      {"git", not_allowlisted},
  }));
  CAPTURE(line);
  const auto found = classify_line(line, {});
  CHECK(found.tier != Tier::safe_readonly);
  CHECK(code_of(found.cause.reason) == code_of(reason));
}

TEST_CASE("every form of the allowlist admits each of its flags") {
  for (const auto& form : read_only_forms()) {
    for (const auto list : form.flags) {
      for (const auto flag : split(list, ' ')) {
        auto line = std::string(form.words) + " " + std::string(split(form.needs_one_of, ' ').front()) + " ";
        line += flag == "-#" ? "-3" : flag.substr(0, flag.find_first_of("=?"));
        line += flag.ends_with('=') ? " short" : "";
        CAPTURE(line);
        CHECK(classify_line(line, {}).tier == Tier::safe_readonly);
      }
    }
  }
}

TEST_CASE("the label and the reason of a command that is not allowlisted leave out its values") {
  const std::string line =
      GENERATE("mysql -phunter2", "git log --secret=hunter2", "git -chunter2 log", "PW=hunter2 ls");
  const auto found = classify_line(line, {});
  CHECK_THAT(found.label + found.cause.detail, !Catch::Contains("hunter2"));
}

}  // namespace joyride::policy
