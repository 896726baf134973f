#include <catch2/catch.hpp>

#include "tests/search/search_world.hpp"

namespace joyride::testing {

TEST_CASE("globs match as people expect") {
  SearchWorld world;
  world.sh("mkdir -p src/x; touch a.c é.h src/b.c src/b.h src/x/c.c 'src/{y}'; ln -s src link");
  for (const auto& [pattern, paths] : std::vector<std::pair<std::string, Texts>>{
           {"*.c", {"a.c", "src/b.c", "src/x/c.c"}},
           {"./*.c", {"a.c"}},
           {"src/*.{c,h}", {"src/b.c", "src/b.h"}},
           {"src/{[[:alpha:],].c,[\\],b].h}", {"src/b.c", "src/b.h"}},
           {"{src/x/**,?.h}", {"src/b.h", "src/x/c.c", "é.h"}},
           {"src/**/[!b].c", {"src/x/c.c"}},
           {"\\{y\\}", {"src/{y}"}},
           {"*/", {"src", "src/x"}},
           {"link/*", {}},
       }) {
    CAPTURE(pattern);
    CHECK(paths_of(world.glob({pattern}).entries) == paths);
  }
  world.sh("touch -d 2001-01-01 a.c; touch -d 2003-01-01 src/b.c; touch -d 2002-01-01 src/x/c.c");
  CHECK(paths_of(world.glob({"*.c", {.limit = 2}, {}, true}).entries) == Texts{"src/b.c", "src/x/c.c"});
}

TEST_CASE("fuzzy find puts first what a person means") {
  SearchWorld world;
  for (const auto* path : {"kernel/sched/fair.c", "tools/sched/fast_pair.c", "net/core/dev.c", "net/core/devlink.c",
                           "drivers/net/core_dev.c", "ui/UserList.tsx", "ui/fullest.ts", "README", "docs/a/README"}) {
    world.write(path, "");
  }
  for (const auto& [query, best] : std::map<std::string, std::string>{{"schedfair", "kernel/sched/fair.c"},
                                                                      {"netcoredev", "net/core/dev.c"},
                                                                      {"user list", "ui/UserList.tsx"},
                                                                      {"readme", "README"}}) {
    CHECK(paths_of(world.find({query, {.limit = 1}}).entries) == Texts{best});
  }
  CHECK(world.find({"riaf"}).entries.empty());
}

TEST_CASE("ignore rules have ripgrep's precedence, in nested repositories and linked work trees too") {
  SearchWorld world;
  world.sh(R"(
    echo '*.log' > .gitignore; printf '!keep.log\n*.tmp\n' > .ignore; echo '!keep.tmp' > .rgignore
    git add .gitignore; git commit -qm first; git worktree add -q linked; mkdir -p .git/info; echo '*.x' > .git/info/exclude
    git init -q nested; git config --global core.excludesFile '~/rules'; echo '*.user' > ~/rules
    for folder in . nested linked; do touch $folder/{a.log,keep.log,a.tmp,keep.tmp,a.x,a.user}; done)");
  CHECK(world.files({}) == Texts{"keep.log", "keep.tmp", "linked/keep.log", "linked/keep.tmp", "nested/a.log",
                                 "nested/a.x", "nested/keep.log", "nested/keep.tmp"});
}

TEST_CASE("a live scan follows the inputs that raise no event") {
  SearchWorld world;
  world.sh(
      "touch a b c d e f; echo old > g; ln g ../outside/g; touch ../outside/rules; ln -s ../outside/rules .ignore");
  world.build_index();
  auto expected = world.files();
  for (const auto* change : {"echo a > ../.ignore", "mkdir .git/info; echo b > .git/info/exclude",
                             "mkdir -p ~/.config/git; echo c > ~/.config/git/ignore", "echo d > ../outside/rules",
                             R"(printf 'c\ne\n' > ~/other; git config -f ~/more core.excludesFile ~/other
                                git config --global "includeIf.gitdir:$PWD/.path" more)"}) {
    CAPTURE(change);
    world.sh(change);
    expected.erase(expected.begin());
    CHECK(world.files() == expected);
  }
  world.sh("echo needle > ../outside/g");
  CHECK(lines_of(world.grep({"needle", {.cache = ScanCaching::live}})) == Texts{"g:1:needle"});
}

TEST_CASE("a write through a new link in the tree is seen under both names") {
  SearchWorld world;
  world.write("a", "old\n");
  world.build_index();
  world.sh("ln a b; echo needle > b");
  world.report("b");
  CHECK(paths_of(world.grep({"needle", {.cache = ScanCaching::live}}).files) == Texts{"a", "b"});
}

}  // namespace joyride::testing
