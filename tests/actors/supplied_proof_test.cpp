#include <catch2/catch.hpp>

#include "tests/actors/test_host.hpp"

namespace joyride::testing {
namespace {

const SuppliedProof supplied{{{"src/a.txt", "hash 1"}}, "node 20", "jest 29"};
const CommandOutput passed{0, "Tests: 3 passed, 0 failed"};

}  // namespace

TEST_CASE_METHOD(TestHost, "a check is reused on a complete proof until one of its parts changes") {
  const auto [change, reason] = GENERATE(table<std::string, Reason>({
      {"echo more >> README.md", Reason::hit_verification},
      {"echo more >> src/a.txt", Reason::file_changed},
      {"git commit -q --allow-empty -m next", Reason::git_head_changed},
      {"echo {} > package-lock.json", Reason::lockfile_changed},
      {"echo {} > package.json", Reason::dependency_changed},
  }));
  CHECK(fill(passed, command("npm test"), supplied) == Reason::no_entry);
  sh(change);
  CHECK(fill(passed, command("npm test"), supplied) == reason);
}

TEST_CASE_METHOD(TestHost, "a proof's paths are watched from the workspace too") {
  auto check = command("npm test");
  check.cwd = "src";
  fill(passed, check, supplied);
  sh("echo more >> src/a.txt");
  CHECK(fill(passed, check, supplied) == Reason::file_changed);
}

TEST_CASE_METHOD(TestHost, "the host's own hashes and versions count, and an earlier proof is still good") {
  fill(passed, command("npm test"), supplied);
  auto other = supplied;
  other.tool_version = "jest 30";
  CHECK(fill(passed, command("npm test"), other) == Reason::validation_failed);
  other.file_hashes["src/a.txt"] = "hash 2";
  CHECK(fill(passed, command("npm test"), other) == Reason::file_changed);
  CHECK(fill(passed, command("npm test"), supplied) == Reason::hit_verification);
}

TEST_CASE_METHOD(TestHost, "a check with a gap in its proof never hits") {
  const auto [proof, reason] = GENERATE(table<SuppliedProof, Reason>({
      {{{}, "node", "jest"}, Reason::missing_file_hashes},
      {{{{"src/a.txt", ""}}, "node", "jest"}, Reason::incomplete_proof},
      {{{{"src/a.txt", "hash"}}, "node", ""}, Reason::incomplete_proof},
  }));
  fill(passed, command("npm test"), proof);
  CHECK(last_receipt->admission == Admission::diagnostic_only);
  CHECK(fill(passed, command("npm test"), proof) == reason);
}

TEST_CASE_METHOD(TestHost, "a proof does not make an unknown command reusable") {
  fill(passed, command("./deploy"), supplied);
  CHECK(fill(passed, command("./deploy"), supplied) == Reason::command_unknown);
}

TEST_CASE_METHOD(TestHost, "a check that exits with 0 and prints a failure is kept for reading only") {
  fill(CommandOutput{0, "", "Tests: 1 failed, 2 passed"}, command("npm test"), supplied);
  CHECK(last_receipt->decision.reason == Reason::stored_failure_marker);
  CHECK(fill(passed, command("npm test"), supplied) == Reason::entry_diagnostic_only);
}

TEST_CASE_METHOD(TestHost, "reuse of checks can be switched off alone") {
  config.switches.verification_cache = false;
  CHECK(fill(passed, command("npm test"), supplied) == Reason::verification_disabled);
  CHECK(fill(passed, command("ls")) == Reason::no_entry);
}

}  // namespace joyride::testing
