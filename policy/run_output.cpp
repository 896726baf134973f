#include "policy/run_output.hpp"

#include <re2/re2.h>

#include <array>

#include "policy/colour_codes.hpp"

namespace joyride::policy {
namespace {

/// Each begins a line. They match the runners' own verdicts, not "0 failed" or a test with "fail" in its name.
constexpr auto failure_markers = std::to_array<std::string_view>({
    R"(FAILED(?: \((?:failures|errors)=| \S+::))",                // unittest, pytest
    R"((?:=+ )?[1-9]\d* (?:failed|errors?)\b.* in \d[\d.]*s)",    // pytest
    R"( ?FAIL(?:[ \t]+\S|\r?$)|--- FAIL: )",                      // jest, vitest, go
    R"( *(?:Tests?|Test Suites|Test Files):? +[1-9]\d* failed)",  // jest, vitest
    R"( *[1-9]\d* fail(?:ing|ed)?\r?$|# fail [1-9])",             // mocha, bun, node
    R"(test result: FAILED|error: could not compile)",            // cargo
    R"(\d+% tests passed, [1-9]\d* tests? failed)",               // ctest
    R"(\[ERROR\] Tests run:|\[INFO\] BUILD FAILURE)",             // Maven
    R"(Found [1-9]\d* errors?\b|(?:\S+(?::| -) )?error TS\d+:)",  // mypy, ruff, tsc
    R"(\S+ \d+ problems? \([1-9]\d* errors?)",                    // eslint
    R"(npm (?:ERR!|error) (?:Test failed|Lifecycle script|code ELIFECYCLE))",
});

std::string any_marker() {
  std::string pattern;
  for (const auto marker : failure_markers) {
    pattern.append(pattern.empty() ? "(?m)^(?:" : "|").append(marker);
  }
  return pattern + ")";
}

}  // namespace

bool reports_failure(std::string_view output) {
  static const RE2 markers(any_marker(), RE2::Latin1);
  return RE2::PartialMatch(without_colour_codes(output), markers);
}

std::string summary_of(std::string_view output) {
  constexpr std::size_t half = 6 * 1024 - 32;
  if (output.size() <= 2 * half) {
    return std::string(output);
  }
  return std::string(output.substr(0, half))
      .append("\n[" + std::to_string(output.size() - 2 * half) + " bytes left out]\n")
      .append(output.substr(output.size() - half));
}

}  // namespace joyride::policy
