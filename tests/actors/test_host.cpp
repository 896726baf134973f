#include "tests/actors/test_host.hpp"

#include <catch2/catch.hpp>

namespace joyride {

std::ostream& operator<<(std::ostream& out, Reason reason) {
  return out << code_of(reason);
}

namespace testing {

Config patient_config() {
  Config config;
  config.request_deadline = config.cleanup_deadline = config.watch_patience = std::chrono::minutes(1);
  return config;
}

TestHost::TestHost() {
  config.clock = [this] { return Time(std::chrono::hours(1)) + elapsed_.load(); };
  make_repository();
}

Engine& TestHost::engine() {
  if (!engine_) {
    engine_.emplace(config).begin_task(task, {root()}).get();
  }
  return *engine_;
}

Decision TestHost::run(const std::string& line) {
  const auto execution = engine().execute(command(line)).get();
  const auto real = bash("export GIT_OPTIONAL_LOCKS=0; " + line);
  const auto& decision = execution.decisions.front();
  CAPTURE(line, decision.message);
  REQUIRE(execution.output.out == real.out);
  REQUIRE(execution.output.exit_code == real.exit_code);
  return decision;
}

}  // namespace testing
}  // namespace joyride
