#include <catch2/catch.hpp>

#include "tests/support/sandbox.hpp"
#include "workspace/git_index_reader.hpp"

namespace joyride::workspace {

TEST_CASE("git's index is read in each version and hash, and counts by its entries") {
  const std::string version = GENERATE("2", "3", "4");
  const std::string hash = GENERATE("sha1", "sha256");
  CAPTURE(version, hash);
  const testing::Sandbox box;
  box.sh("git init -q --object-format=" + hash + "; git config index.version " + version +
         "; mkdir -p src/deep; echo 1 | tee src/a src/deep/b src.c later; git add src src.c; git add -N later");
  const GitLocation location{box.root(), box.path(".git"), box.path(".git")};
  const auto index = read_index(location);
  REQUIRE(index);
  for (const auto* path : {"src", "src/a", "src/deep", "src/deep/b", "src/deep/b/c", "src.c", "later"}) {
    CHECK(index->covers(path));
  }
  for (const auto* path : {"sr", "src/b", "src/deep/bc", "z"}) {
    CHECK_FALSE(index->covers(path));
  }
  box.sh("touch -d 2001-01-01 src/a; git status");
  CHECK(*read_index(location) == *index);
  box.sh("git update-index --assume-unchanged src/a");
  CHECK_FALSE(*read_index(location) == *index);
}

TEST_CASE("an index that is split or cut short is not understood") {
  const testing::Sandbox box;
  box.make_repository();
  box.sh(GENERATE("git update-index --split-index", "truncate -s 100 .git/index"));
  CHECK_FALSE(read_index({box.root(), box.path(".git"), box.path(".git")}));
}

}  // namespace joyride::workspace
