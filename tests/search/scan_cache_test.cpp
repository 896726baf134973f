#include <catch2/catch.hpp>

#include "search/glob.hpp"
#include "tests/search/search_world.hpp"

namespace joyride::testing {
namespace {

using namespace std::chrono_literals;

const ScanOptions by_age{.cache = ScanCaching::ttl};

struct UnwatchedWorld : SearchWorld {
  UnwatchedWorld() {
    watch = search::Watch::none;
    write("old", "");
  }

  Freshness freshness(const ScanOptions& options = by_age) { return glob({"*", options}).facts.freshness; }
};

}  // namespace

TEST_CASE_METHOD(UnwatchedWorld, "an unwatched scan serves for its time to live, and says how old it is") {
  CHECK(freshness() == Freshness::scanned);
  write("new", "");
  now += 999ms;
  CHECK(files(by_age) == Texts{"old"});
  CHECK(glob({"*", by_age}).facts.cache_age == 999ms);
  CHECK(files({.cache = ScanCaching::live}) == Texts{"new", "old"});
  now += 1ms;
  CHECK(files(by_age) == Texts{"new", "old"});
}

TEST_CASE_METHOD(UnwatchedWorld, "each consumer walks again when an old scan shows nothing") {
  const auto finds_new = GENERATE(
      as<bool (*)(SearchWorld&)>(),
      [](SearchWorld& world) {
        return !world.glob({"new", by_age}).entries.empty();
      },
      [](SearchWorld& world) {
        return !world.find({"new", by_age}).entries.empty();
      },
      [](SearchWorld& world) {
        return !world.grep({.pattern = "x", .scan = by_age, .include_globs = {"new"}}).files.empty();
      });
  CHECK_FALSE(finds_new(*this));
  write("new", "x");
  now += 199ms;
  CHECK_FALSE(finds_new(*this));
  now += 1ms;
  CHECK(finds_new(*this));
}

TEST_CASE_METHOD(UnwatchedWorld, "hidden and gitignore part the scans, node_modules does not, and the oldest goes") {
  settings.most_scans = 2;
  freshness();
  CHECK(freshness({.include_node_modules = true, .cache = ScanCaching::ttl}) == Freshness::ttl);
  now += 1ms;
  CHECK(freshness({.hidden = true, .cache = ScanCaching::ttl}) == Freshness::scanned);
  CHECK(freshness() == Freshness::ttl);
  now += 1ms;
  CHECK(freshness({.gitignore = false, .cache = ScanCaching::ttl}) == Freshness::scanned);
  CHECK(freshness({.hidden = true, .cache = ScanCaching::ttl}) == Freshness::ttl);
  CHECK(freshness() == Freshness::scanned);
}

TEST_CASE_METHOD(UnwatchedWorld, "nothing is stored when the request or a variable turns the cache off") {
  const std::string variable =
      GENERATE("", "FS_SCAN_CACHE_TTL_MS=0", "FS_SCAN_CACHE_MAX_ENTRIES=0", "FS_SCAN_EMPTY_RECHECK_MS=soon");
  settings = search::ScanSettings::from(policy::Environment({variable}), mebibytes(1));
  freshness(variable.empty() ? ScanOptions{} : by_age);
  CHECK(cache().status().scans == 0);
  CHECK(cache().status().problem.empty() != variable.ends_with("soon"));
}

TEST_CASE_METHOD(UnwatchedWorld, "invalidation drops the scans around a path, even one that is gone") {
  freshness();
  cache().invalidate(root() + "-neighbour");
  CHECK(freshness() == Freshness::ttl);
  sh("ln -s ../work ../outside/link");
  cache().invalidate(search::resolve_changed_path(path("../outside/link/gone/file")));
  CHECK(freshness() == Freshness::scanned);
}

TEST_CASE_METHOD(UnwatchedWorld, "a scan in flight never overwrites a later invalidation") {
  watch = GENERATE(search::Watch::none, search::Watch::current);
  auto source = cache().check_out(search::ScanNeed::of_listing(by_age, root()), root(), watch, now);
  search::glob({"*"}, source, {});
  write("new", "");
  cache().invalidate(path("new"));
  cache().check_in(source);
  CHECK(files(by_age) == Texts{"new", "old"});
}

TEST_CASE("a subfolder shares the workspace's scan, unless it is ignored") {
  SearchWorld world;
  world.sh("mkdir src build; touch src/a build/b; echo build > .gitignore");
  world.files();
  CHECK(world.files({.path = "src", .cache = ScanCaching::live}) == Texts{"a"});
  CHECK(world.cache().status().scans == 1);
  CHECK(world.files({.path = "build", .cache = ScanCaching::live}) == Texts{"b"});
  CHECK(world.cache().status().scans == 2);
}

}  // namespace joyride::testing
