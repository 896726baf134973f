#include "workspace/change_feed.hpp"

#include <algorithm>
#include <catch2/catch.hpp>
#include <filesystem>
#include <fstream>
#include <random>

#include "policy/paths.hpp"
#include "tests/support/sandbox.hpp"

namespace joyride::workspace {
namespace {

bool always(const std::string& /*folder*/) {
  return true;
}

/// Runs the walks that the feed orders until it orders no more, and returns all its changes.
std::vector<Change> settle(ChangeFeed& feed) {
  auto changes = feed.drain();
  for (auto orders = feed.take_walks(); !orders.empty(); orders = feed.take_walks()) {
    for (const auto& order : orders) {
      feed.finish(walk(order, {}));
    }
    std::ranges::move(feed.drain(), std::back_inserter(changes));
  }
  return changes;
}

bool reports(const std::vector<Change>& changes, const std::string& path) {
  return std::ranges::any_of(changes, [&](const Change& change) {
    return change.kind == Change::Kind::subtree ? policy::is_within(path, change.path) : change.path == path;
  });
}

}  // namespace

TEST_CASE("every folder ends up watched, in whatever order renames and walks interleave") {
  namespace fs = std::filesystem;
  std::mt19937 random(GENERATE(range(0, 40)));
  const testing::Sandbox box;
  ChangeFeed feed;
  feed.watch(box.root());
  const auto any_folder = [&] {
    auto path = box.root();
    for (auto depth = 1 + random() % 3; depth > 0; --depth) {
      path += {'/', static_cast<char>('a' + random() % 3)};
    }
    return path;
  };
  std::vector<WalkOrder> ordered;
  std::vector<WalkResult> walked;
  const auto take_any = [&](auto& items) {
    std::swap(items.at(random() % items.size()), items.back());
    auto item = std::move(items.back());
    items.pop_back();
    return item;
  };
  for (int step = 0; step < 200 || !ordered.empty() || !walked.empty(); ++step) {
    std::error_code may_fail;
    const auto choice = step < 200 ? random() % 9 : 7 + random() % 2;
    if (choice < 2) {
      fs::create_directories(any_folder(), may_fail);
    } else if (choice < 5) {
      fs::rename(any_folder(), any_folder(), may_fail);
    } else if (choice == 5) {
      fs::remove_all(any_folder(), may_fail);
    } else if (choice == 6) {
      feed.drain();
      std::ranges::move(feed.take_walks(), std::back_inserter(ordered));
    } else if (choice == 7 && !ordered.empty()) {
      walked.push_back(walk(take_any(ordered), {}));
    } else if (!walked.empty()) {
      feed.finish(take_any(walked));
    }
  }
  settle(feed);
  REQUIRE(feed.coverage(box.root(), always).complete());
  for (const auto& folder : std::vector<fs::path>(fs::recursive_directory_iterator(box.root()), {})) {
    std::ofstream(folder / "probe") << "x";
    const auto changes = feed.drain();
    REQUIRE_FALSE(changes.empty());
    REQUIRE(changes.front().path == folder / "probe");
  }
}

TEST_CASE("an overflow of the kernel's queue reports the whole root") {
  const testing::Sandbox box;
  ChangeFeed feed;
  feed.watch(box.root());
  settle(feed);
  const auto queue_length = std::stoul(read_file("/proc/sys/fs/inotify/max_queued_events").value());
  std::ofstream first(box.path("a"));
  std::ofstream second(box.path("b"));
  for (std::size_t event = 0; event < queue_length; event += 2) {
    first << 'x' << std::flush;
    second << 'x' << std::flush;
  }
  box.write("late/file", "x");
  CHECK(reports(settle(feed), box.path("late/file")));
}

TEST_CASE("a filesystem that does not report every write is a blind spot") {
  ChangeFeed feed;
  feed.watch("/proc/sys/fs");
  settle(feed);
  CHECK(feed.coverage("/proc/sys/fs", always).obstacle == "the filesystem does not report every write at /proc/sys/fs");
}

TEST_CASE("a new hard link makes the file's other name known at once") {
  const testing::Sandbox box;
  box.write("src/a", "1");
  ChangeFeed feed;
  feed.watch(box.root());
  settle(feed);
  box.sh(GENERATE("ln src/a b", "cp -al src copy"));
  CHECK(reports(settle(feed), box.path("src/a")));
  CHECK(feed.linked_files().paths().contains(box.path("src/a")));
}

TEST_CASE("a sweep finds a link from outside, and reports no change twice") {
  const testing::Sandbox box;
  box.sh("echo 1 | tee a b");
  ChangeFeed feed;
  feed.watch(box.root());
  settle(feed);
  box.sh("echo 2 > b; ln a ../outside/a; echo 2 >> ../outside/a");
  REQUIRE_FALSE(reports(settle(feed), box.path("a")));
  feed.sweep();
  const auto changes = settle(feed);
  CHECK(reports(changes, box.path("a")));
  CHECK_FALSE(reports(changes, box.path("b")));
}

TEST_CASE("dropping an outer root leaves an inner one watched") {
  const testing::Sandbox box;
  box.sh("mkdir inner");
  ChangeFeed feed;
  feed.watch(box.root());
  feed.watch(box.path("inner"));
  settle(feed);
  feed.unwatch(box.root());
  box.sh("touch outer-file inner/file");
  const auto changes = settle(feed);
  CHECK(reports(changes, box.path("inner/file")));
  CHECK_FALSE(reports(changes, box.path("outer-file")));
}

}  // namespace joyride::workspace
