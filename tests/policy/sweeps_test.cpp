#include <catch2/catch.hpp>

#include "policy/go_index.hpp"
#include "policy/jest_crawl.hpp"

namespace joyride::policy {

TEST_CASE("a document's status is no input only while jest crawls") {
  JestCrawl crawl;
  crawl.note_listing_in_project();
  CHECK_FALSE(crawl.passes_over("README.md"));
  crawl.note_read("/p/node_modules/jest-haste-map/build/index.js", false);
  crawl.note_read("/p/jest.config.js", true);
  CHECK_FALSE(crawl.passes_over("README.md"));
  crawl.note_listing_in_project();
  CHECK(crawl.passes_over("README.md"));
  CHECK_FALSE(crawl.passes_over("package.json"));
  crawl.note_read("/p/global-setup.js", true);
  crawl.note_listing_in_project();
  CHECK_FALSE(crawl.passes_over("README.md"));
}

TEST_CASE("what a jest worker lists is never the crawl") {
  JestCrawl worker;
  worker.note_read("/p/node_modules/jest-runner/build/testWorker.js", false);
  worker.note_read("/p/node_modules/jest-haste-map/build/index.js", false);
  worker.note_listing_in_project();
  CHECK_FALSE(worker.passes_over("README.md"));
}

TEST_CASE("a document's status is no input only until Go turns to its cache of test results") {
  GoIndex index;
  CHECK(index.passes_over("one.json"));
  CHECK_FALSE(index.passes_over("main.go"));
  index.note_read("/home/me/.cache/go-build/testexpire.txt");
  CHECK_FALSE(index.passes_over("one.json"));
}

}  // namespace joyride::policy
