#include "policy/runners.hpp"

#include <catch2/catch.hpp>

#include "policy/shell_line.hpp"

namespace joyride::policy {
namespace {

std::optional<Cause> runner_verdict(const std::string& line) {
  const std::vector<std::vector<std::string>> host_runners{{"./run-tests.sh", "unit"}};
  return classify_runner(plain_words(line).value(), host_runners);
}

}  // namespace

TEST_CASE("checks are known in the forms that agents type") {
  const std::string line = GENERATE(
      "pytest -xvs", ".venv/bin/python3.12 -W error -m pytest", "python -m unittest", "uv run --with x mypy .",
      "poetry run ruff check", "ruff format --check", "pyright", "flake8", "npx -y jest --watchAll=false",
      "pnpm --filter web exec vitest run", "node_modules/.bin/mocha", "node --test", "node --run typecheck",
      "node node_modules/jest/bin/jest.js", "bun test", "pnpm --filter web tsc", "npx eslint@9 .", "bunx biome check",
      "prettier --check .", "cargo +nightly clippy", "cargo fmt --check", "go test -run X ./...", "go vet",
      "gofmt -l .", "golangci-lint run", "./mvnw -q test", "ctest -j 2", "make -j 4 -C build check",
      "make -Otarget -Ctests test", "npm t", "npm run test:unit", "corepack yarn lint", "bun run typecheck",
      "mise run test:ci", "just check", "mise exec -- go test", "timeout -k 5 60 env -u A B=1 nice -n 5 pytest",
      "node -v", "python3 --version", "go version", "timeout 9 ./run-tests.sh unit -v");
  CAPTURE(line);
  CHECK(runner_verdict(line).value().reason == Reason::hit_verification);
}

TEST_CASE("other commands of the same programs are no checks") {
  const std::string line =
      GENERATE("", "npm install", "npm run build", "npm run testing", "python script.py", "python -v", "node app.js",
               "go build", "cargo run", "cargo fmt", "ruff format", "make", "make test install", "timeout 5", "env",
               "mvn package", "prettier .", "./run-tests.sh e2e", "pnpm add jest", "yarn add eslint",
               "node key.js --test", "node deploy.js --run test");
  CAPTURE(line);
  CHECK_FALSE(runner_verdict(line));
}

TEST_CASE("a flag that rules reuse out is named") {
  const auto [line, reason, flag] = GENERATE(table<std::string, Reason, std::string>({
      {"python -m pytest --lf", Reason::not_a_check, "--lf"},
      {"npx jest -u", Reason::not_a_check, "-u"},
      {"npx jest -if", Reason::not_a_check, "-if"},
      {"npx jest --only-failures", Reason::not_a_check, "--only-failures"},
      {"vitest watch", Reason::not_a_check, "watch"},
      {"npm run lint -- --fix", Reason::not_a_check, "--fix"},
      {"pnpm lint:fix", Reason::not_a_check, "lint:fix"},
      {"ctest --rerun-failed", Reason::not_a_check, "--rerun-failed"},
      {"./run-tests.sh unit --watch", Reason::not_a_check, "--watch"},
      {"go test -count=1 ./...", Reason::real_run_requested, "-count=1"},
      {"go test --count 1", Reason::real_run_requested, "--count"},
      {"go clean -testcache", Reason::real_run_requested, "-testcache"},
      {"make -sB test", Reason::real_run_requested, "-sB"},
      {"make -B test", Reason::real_run_requested, "-B"},
  }));
  CAPTURE(line);
  const auto cause = runner_verdict(line).value();
  CHECK(cause.reason == reason);
  CHECK(cause.detail == flag);
}

}  // namespace joyride::policy
