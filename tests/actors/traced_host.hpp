#pragma once

#include <catch2/catch.hpp>
#include <cstdlib>

#include "policy/shell_line.hpp"
#include "tests/actors/test_host.hpp"

namespace joyride::testing {

/// A host whose check is the Python script check.py. The script prints the clock, so equal output means no real run.
class TracedHost : public TestHost {
 public:
  explicit TracedHost(const std::string& script = "") {
    config.runners = {{"./check.py"}};
    write("check.py",
          "#!/usr/bin/python3 -S\nimport os, sys, time\nprint(time.time_ns(), flush=True)\n" + script + "\n");
    sh("chmod +x check.py");
  }

  void link_node() {
    sh("ln -s \"$(PATH=" + policy::shell_quote(std::getenv("PATH")) + " command -v node)\" ../outside/bin/node");
  }

  Execution execute(const std::string& line = "./check.py") {
    return engine().execute(command(line), {.timeout = std::chrono::minutes(1)}).get();
  }

  /// Fails the test unless the check passes.
  Decision pass_check(const std::string& line = "./check.py") {
    const auto execution = execute(line);
    CAPTURE(line, execution.output.err);
    REQUIRE(execution.output.exit_code == 0);
    return execution.decisions.front();
  }

  void require_hit(const std::string& line = "./check.py") {
    const auto decision = pass_check(line);
    CAPTURE(decision.message);
    REQUIRE(decision.reason == Reason::hit_verification);
  }
};

}  // namespace joyride::testing
