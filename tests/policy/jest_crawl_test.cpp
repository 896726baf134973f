#include "policy/jest_crawl.hpp"

#include <catch2/catch.hpp>

namespace joyride::policy {

TEST_CASE("a document's status is no input only while jest crawls") {
  JestCrawl crawl;
  CHECK_FALSE(crawl.passes_over("README.md"));
  crawl.note_read("/p/node_modules/jest-circus/build/package.json");
  crawl.note_read("/p/node_modules/jest-haste-map/build/index.js");
  CHECK(crawl.passes_over("README.md"));
  CHECK_FALSE(crawl.passes_over("package.json"));
  crawl.note_read("/p/node_modules/jest-runner/build/index.js");
  crawl.note_read("/p/node_modules/jest-haste-map/build/index.js");
  CHECK_FALSE(crawl.passes_over("README.md"));
}

}  // namespace joyride::policy
