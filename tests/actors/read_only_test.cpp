#include <catch2/catch.hpp>
#include <random>

#include "tests/actors/test_host.hpp"

namespace joyride::testing {
namespace {

struct Scenario {
  std::string command;
  std::string change;
  std::string set_up{};
};

const std::string add_submodule =
    "git clone -q . ../outside/lib; git -c protocol.file.allow=always submodule -q add ../outside/lib lib; "
    "git commit -qm lib";

/// Leaves a result of the command in the cache.
void warm(TestHost& host, const Scenario& scenario) {
  host.sh(scenario.set_up);
  host.run(scenario.command);
  const auto repeat = host.run(scenario.command);
  CAPTURE(repeat.message, host.report().log.at(1).decision.message);
  REQUIRE(repeat.reason == Reason::hit_command);
}

}  // namespace

TEST_CASE("a read-only command follows each of its inputs, and nobody reports the change") {
  const auto scenario = GENERATE(values<Scenario>({
      {"git status -s", "echo more >> src/a.txt"},
      {"git status -s", "chmod +x src/a.txt"},
      {"git status -s", "git add -A", "echo more >> src/a.txt"},
      {"git status -s", "mv src lib"},
      {"git status -s -uall", "mkdir -p n/e/w; touch n/e/w/f"},
      {"git status -s", "echo 2 > build/kept", "mkdir build; echo 1 > build/kept; git add -f build; git commit -qm b"},
      {"git status -s", "touch src/x.log", "echo '*.log' >> .gitignore; echo '!x.log' > src/.gitignore; git add -A"},
      {"git status -s", "echo .gitignore > tmp/.gitignore", "mkdir tmp; echo '*' > tmp/.gitignore; touch tmp/f"},
      {"git status -s", "echo junk >> .git/info/exclude", "touch junk"},
      {"git status -s", "mkdir -p ~/.config/git; echo junk > ~/.config/git/ignore", "touch junk"},
      {"git status -s", "echo junk > ~/mine", "touch junk; git config --global core.excludesFile '~/mine'"},
      {"git status -s", "git config -f ~/more status.branch true", "git config --global include.path more"},
      {"git status -s", "echo more >> ../outside/link", "ln src/a.txt ../outside/link"},
      {"git status -s", "ln src/a.txt build/link; echo more >> build/link", "mkdir build"},
      {"git status -s", "echo more >> lib/README.md", add_submodule},
      {"git status -s", "git -C lib commit -q --allow-empty -m moved", add_submodule},
      {"git status -s", "git -C lib rm -q --cached README.md", add_submodule},
      {"git status -s", "git -C own rm -q --cached README.md", "git clone -q . own; git add own; git commit -qm own"},
      {"git status -s --ignored", "mkdir build; touch build/o"},
      {"git status -s", "cp -r . ../copy; rm -rf * .git; cp -r ../copy/. .; echo x >> README.md"},
      {"git -C p.git/tree status -s", "touch p.git/tree/uv.lock",
       "git clone -q --bare . p.git; git -C p.git worktree add -q tree"},
      {"git status -s", "git init -q new", "mkdir new; echo '.*' > .git/info/exclude"},
      {"git status -s -uall", "echo junk > n/.git/HEAD", "git init -q n; touch n/x"},
      {"git status -s -uall", "mv ../outside/o ../outside/moved",
       "git clone -q . ../outside/o; git -C ../outside/o worktree add -q $PWD/n"},
      {"git diff", "git -C README.md reset -q --soft HEAD~",
       "rm README.md; git clone -q . README.md; git -C README.md commit -q --allow-empty -m m"},
      {"git log -p", "mv build ../outside",
       "mkdir build; echo 1 > build/f; git add -f build; git commit -qm b; git rm -qr --cached build; git commit -qm "
       "r; echo '* -diff' > build/.gitattributes"},
      {"git diff HEAD:README.md ':(top)copy'", "echo more >> copy", "cp README.md copy"},
      {"git diff HEAD:README.md copy", "echo more >> copy", "cp README.md copy"},
      {"git show", "echo '* -diff' > old/.gitattributes",
       "mkdir old; echo 1 > old/f; git add old; git commit -qm o; git rm -qr --cached old; git commit -qm r; echo old "
       ">> .git/info/exclude"},
      {"git log --oneline :/src/a.txt", "rm src/a.txt"},
      {"git ls-files -t", "touch src/deep/b.txt", "git sparse-checkout set other; mkdir -p src/deep"},
      {"git -C src status -s", "git init -q src"},
      {"git -C link log --oneline", "ln -sfn two link",
       "for r in one two; do git init -q $r; git -C $r commit -q --allow-empty -m $r; done; ln -s one link"},
      {"git -C link log --oneline", "ln -sfn $PWD/two ../outside/hop",
       "for r in one two; do git init -q $r; git -C $r commit -q --allow-empty -m $r; done; ln -s $PWD/one "
       "../outside/hop; ln -s ../outside/hop link"},
      {"git branch", "ln -sfn two ../outside/hop",
       "cp -r .git ../outside/two; git branch topic; mv .git ../outside/one; ln -s one ../outside/hop; echo gitdir: "
       "../outside/hop > .git"},
      {"git status -s", "touch fx/a.log",
       "echo '*.log' > .gitignore; mkdir fx; echo '!*.log' > fx/.gitignore; git add -A; git commit -qm x; git "
       "sparse-checkout set src; mkdir fx"},
      {"git log --oneline 'build^!'", "mkdir build", "git branch build"},
      {"git diff", "echo new > src/.swp; mv src/.swp src/a.txt"},
      {"git diff --cached --stat", "git add -A", "echo more >> src/a.txt"},
      {"git show", "echo '*.txt -diff' > .gitattributes"},
      {"git show :src/a.txt", "echo more >> src/a.txt; git add -A"},
      {"git log", "echo 'Other <t@example.com>' > .mailmap"},
      {"git log", "git notes add -m note"},
      {"git log --oneline main", "touch main"},
      {"git log --oneline --decorate", "git tag v1; git pack-refs --all"},
      {"git branch", "git branch index"},
      {"git branch", "git worktree add -q ../outside/tree topic", "git branch topic"},
      {"git worktree list", "rm -r ../outside/tree", "git worktree add -q ../outside/tree"},
      {"git rev-parse HEAD", "git commit -q --amend -m other"},
      {"git remote -v", "git remote add origin ../outside"},
      {"git stash list", "echo more >> README.md; git stash -q"},
      {"git ls-files", "git rm -q --cached src/a.txt"},
      {"git grep -n alpha", "echo alpha >> README.md"},
      {"ls src", "touch src/c.txt"},
      {"ls ../outside", "touch ../outside/new"},
      {"ls link", "ln -sfn src/deep link", "ln -s src link"},
      {"ls -l src", "echo more >> src/a.txt"},
      {"ls -l src", "ln src/a.txt ../outside/link"},
      {"ls -l src", "mkdir src/deep/deeper"},
      {"ls -t src", "touch -d 2001-01-01 src/deep", "touch -d 2002-01-01 src/a.txt"},
      {"which true", "cp /bin/true ../outside/bin/"},
      {"whoami", "printf '#!/bin/sh\\necho other' > ../outside/bin/whoami; chmod +x ../outside/bin/whoami"},
  }));
  CAPTURE(scenario.command, scenario.change);
  TestHost host;
  warm(host, scenario);
  const auto before = host.bash(scenario.command).out;
  host.sh(scenario.change);
  CHECK(host.run(scenario.command).type != DecisionType::hit);
  CHECK(host.bash(scenario.command).out != before);
}

TEST_CASE("a change that a command cannot see leaves its result valid") {
  const auto scenario = GENERATE(values<Scenario>({
      {"git status", "mkdir -p build/deep; touch build/deep/o; rm -r build/deep"},
      {"git status", "touch src/x.swp", "mkdir -p ~/.config/git; echo '*.swp' > ~/.config/git/ignore"},
      {"git status", "mkdir -p build/dep; touch build/dep/.gitattributes; mv build/dep build/other"},
      {"git status", "echo more >> notes", "touch notes"},
      {"git status", "git update-index --force-write-index; touch src"},
      {"git status", "", "git config --global filter.lfs.clean 'git-lfs clean'"},
      {"git diff", "touch untracked"},
      {"git diff --cached", "echo more >> README.md"},
      {"git log --oneline", "echo more >> README.md"},
      {"git branch", "echo more >> README.md; git add -A"},
      {"ls src", "echo new > src/.swp; mv src/.swp src/a.txt; touch src/deep/c"},
      {"pwd", "touch new"},
      {"hostname", "touch new"},
  }));
  CAPTURE(scenario.command, scenario.change);
  TestHost host;
  warm(host, scenario);
  host.sh(scenario.change);
  CHECK(host.run(scenario.command).reason == Reason::hit_command);
}

TEST_CASE("a set-up that runs other programs, or hides an input, means no reuse") {
  using enum Reason;
  const auto [command, set_up, reason] = GENERATE(table<std::string, std::string, Reason>({
      {"git diff", "git config diff.external true; git config diff.external cat", runs_other_programs},
      {"git diff", "git config diff.x.command cat", runs_other_programs},
      {"git show", "git config --global diff.x.textconv cat", runs_other_programs},
      {"git log", "git config log.showSignature true", runs_other_programs},
      {"git log", "git config log.diffMerges remerge", runs_other_programs},
      {"git status", "git config core.fsmonitor /bin/false", runs_other_programs},
      {"git status", "git config hook.x.command true", runs_other_programs},
      {"git status", "git config filter.x.clean cat; echo '*.txt filter=x' > src/.gitattributes", runs_other_programs},
      {"git status", "mkdir -p .git/hooks; cp /bin/true .git/hooks/post-index-change", runs_other_programs},
      {"git status", add_submodule + "; git -C lib config core.fsmonitor /bin/false", runs_other_programs},
      {"git status", "printf '#!/bin/sh\\n/usr/bin/git \"$@\"' > ../outside/bin/git; chmod +x ../outside/bin/git",
       runs_other_programs},
      {"git log --oneline", "git config log.date relative", unprovable_input},
      {"git log --oneline", "git config format.pretty '%ar'", unprovable_input},
      {"git log --oneline", "git config pretty.mine '%cr'", unprovable_input},
      {"git branch", "git config branch.sort committerdate:relative", unprovable_input},
      {"git diff", "git config diff.autoRefreshIndex false", unprovable_input},
      {"git show", "git config diff.submodule log", unprovable_input},
      {"git status", "git worktree add -q inner; git add inner", unprovable_input},
      {"git status", "git config core.ignoreCase true", unprovable_input},
      {"git status", "git update-index --split-index", unprovable_input},
      {"git log", "git init -q ../outside/r; echo $PWD/../outside/r/.git/objects > .git/objects/info/alternates",
       unprovable_input},
      {"git branch", "mv .git/refs ../outside; ln -s ../../outside/refs .git/refs", unprovable_input},
      {"git -C ../outside/r status", "git init -q ../outside/r", unprovable_input},
      {"ls /proc/self/cwd/", "", unprovable_input},
      {"ls /proc/sys", "", unprovable_input},
      {"ls -l src", "touch -d tomorrow src/a.txt", unprovable_input},
  }));
  CAPTURE(command, set_up);
  TestHost host;
  host.run(command);
  host.sh(set_up);
  CHECK(host.run(command).reason == reason);
  CHECK(host.run(command).reason == reason);
}

TEST_CASE("a variable that redirects git or hooks the shell means no reuse") {
  const auto [name, value] = GENERATE(table<std::string, std::string>(
      {{"GIT_INDEX_FILE", "other"}, {"GIT_TRACE", "1"}, {"BASH_ENV", "/dev/null"}, {"POSIXLY_CORRECT", "1"}}));
  TestHost host;
  auto command = host.command("git status");
  command.env[name] = value;
  host.fill(CommandOutput{}, command);
  const auto decision = decision_of(host.engine().lookup(command).get());
  CHECK(decision.type != DecisionType::hit);
  CHECK_THAT(decision.message, Catch::Contains(name));
}

TEST_CASE("a submodule is surveyed again when it gains one of its own") {
  TestHost host;
  warm(host, {"git status", "", add_submodule});
  host.sh("git clone -q --separate-git-dir ../outside/history . lib/in; git -C lib add in");
  CHECK(host.run("git status").reason == Reason::unprovable_input);
}

TEST_CASE("a filter is found whatever the caller's variables make of a pathspec") {
  TestHost host;
  host.sh("git config filter.x.clean cat; echo '*.txt filter=x' > .gitattributes");
  auto command = host.command("git diff");
  command.env["GIT_LITERAL_PATHSPECS"] = "1";
  CHECK(decision_of(host.engine().lookup(command).get()).reason == Reason::runs_other_programs);
}

TEST_CASE("a stale decision says what changed") {
  const auto [change, reason, path] = GENERATE(table<std::string, Reason, std::string>({
      {"echo more >> src/a.txt", Reason::file_changed, "src/a.txt"},
      {"touch new.txt", Reason::workspace_changed, "new.txt"},
      {"git branch topic", Reason::git_head_changed, "topic"},
      {"git config --global a.b c", Reason::file_changed, ".gitconfig"},
  }));
  TestHost host;
  host.run("git status");
  host.sh(change);
  const auto decision = host.run("git status");
  CHECK(decision.reason == reason);
  CHECK(decision.fallback == Fallback::mark_stale_and_execute);
  CHECK_THAT(decision.message, Catch::EndsWith(path));
}

TEST_CASE("a workspace sees the parts of its repository that lie outside it") {
  const auto [workspace, change] = GENERATE(table<std::string, std::string>(
      {{"src", "echo more >> README.md"}, {"../outside/tree", "git -C ../outside/tree checkout -qb other"}}));
  TestHost host;
  host.sh("git worktree add -q ../outside/tree");
  const Command status{TaskId("inner"), "git status", "", host.env()};
  host.engine().begin_task(status.task, {host.path(workspace)}).get();
  host.fill(CommandOutput{}, status);
  REQUIRE(host.fill(CommandOutput{}, status) == Reason::hit_command);
  host.sh(change);
  CHECK(host.fill(CommandOutput{}, status) != Reason::hit_command);
}

TEST_CASE("a workspace that is swapped by a rename further up is seen, and watched again") {
  TestHost host;
  host.sh("mkdir ../outside/up; cp -r . '../outside/up/a café'; ln -s 'up/a café' ../outside/link");
  const Command status{TaskId("moved"), "git status", "", host.env()};
  host.engine().begin_task(status.task, {host.path("../outside/link")}).get();
  host.fill(CommandOutput{}, status);
  host.sh("cd ../outside; mv up old; cp -r old up");
  CHECK(host.fill(CommandOutput{}, status) == Reason::workspace_changed);
  CHECK(host.fill(CommandOutput{}, status) == Reason::hit_command);
  host.sh("echo more >> ../outside/link/README.md");
  CHECK(host.fill(CommandOutput{}, status) == Reason::file_changed);
}

TEST_CASE("after random changes, every answer is what the real command gives") {
  std::mt19937 random(GENERATE(1, 2, 3));
  const auto any = [&](const std::vector<std::string>& choices) { return choices.at(random() % choices.size()); };
  const std::vector<std::string> commands{
      "git status -s -uall", "git status --ignored -s", "git diff",     "git diff --cached",
      "git log --stat",      "git branch -v",           "git ls-files", "ls -A . src"};
  TestHost host;
  for (int step = 0; step < 25; ++step) {
    const auto folder = any({"src", "src/deep", "build", "build/in", "new"});
    const auto file = folder + any({"/a.txt", "/b.log", "/c"});
    const auto change = any({"mkdir -p " + folder + "; echo $RANDOM >> " + file, "rm -f " + file, "rm -rf " + folder,
                             "mv " + folder + any({" new", " build/in", " src"}), "git add -f " + file, "git add -A",
                             "echo '" + any({"*.log", "!b.log", "*", "deep/"}) + "' > " + folder + "/.gitignore",
                             "git commit -qm step", "git stash -q", "git checkout -qB " + any({"one", "two"})});
    CAPTURE(step, change);
    host.bash(change);
    for (const auto& command : commands) {
      host.run(command);
    }
  }
  CHECK(host.report().hits > 25);
}

}  // namespace joyride::testing
