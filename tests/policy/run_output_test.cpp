#include "policy/run_output.hpp"

#include <catch2/catch.hpp>

namespace joyride::policy {

TEST_CASE("each runner's verdict of failure is a marker") {
  const std::string line = GENERATE(
      "FAILED (failures=1)", "FAILED tests/test_a.py::test_b - assert 0",
      "==== 1 failed, 3 passed in 0.12s ====", "FAIL src/a.test.js", "FAIL\texample.com/p\t0.1s",
      "--- FAIL: TestA (0.00s)", "Tests:       1 failed, 2 passed", "\x1b[31m Test Files  2 failed\x1b[0m",
      "  3 failing", "# fail 2", "test result: FAILED. 0 passed; 1 failed", "50% tests passed, 1 tests failed out of 2",
      "[INFO] BUILD FAILURE", "Found 2 errors in 1 file", "a.ts(1,2): error TS2322: no",
      "x 3 problems (1 error, 2 warnings)", "npm error Lifecycle script `test` failed");
  CAPTURE(line);
  CHECK(reports_failure("running\n" + line + "\n"));
}

TEST_CASE("a passing run that mentions failure is no marker") {
  const std::string line = GENERATE("test result: ok. 3 passed; 0 failed", "100% tests passed, 0 tests failed out of 2",
                                    "# fail 0", " 0 fail", "test_failed_login PASSED", "3 passed, 1 xfailed in 0.1s",
                                    "Found 0 errors.", "x 2 problems (0 errors, 2 warnings)", "ok handles FAIL state");
  CAPTURE(line);
  CHECK_FALSE(reports_failure("running\n" + line + "\n"));
}

TEST_CASE("a summary keeps the head and the tail within 12 KiB") {
  const auto summary = summary_of("head" + std::string(100'000, '.') + "tail");
  CHECK(summary.size() <= 12 * 1024UL);
  CHECK_THAT(summary, Catch::StartsWith("head") && Catch::EndsWith("tail") && Catch::Contains("bytes left out"));
  CHECK(summary_of("short") == "short");
}

}  // namespace joyride::policy
