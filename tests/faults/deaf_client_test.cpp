#include <catch2/catch.hpp>
#include <csignal>

#include "tests/faults/isolation.hpp"
#include "tests/faults/server.hpp"

namespace joyride::testing {

TEST_CASE("a client that stops reading neither grows the server nor keeps it or its commands alive") {
  const bool hangs_up = GENERATE(true, false);
  in_child_process([&] {
    Server server;
    const auto first =
        server.ask("command.execute", {{"task", "t"}, {"command", "echo $$; exec yes"}, {"stream", true}});
    const int command = std::stoi(first["params"]["data"].get<std::string>());
    // The thread that reads the requests writes these errors itself.
    server.flood(Server::request("no.such", {}) + "{\n");
    REQUIRE(server.peak_kibibytes() < 128 * 1024UL);
    hangs_up ? server.hang_up() : server.signal(SIGTERM);
    REQUIRE(server.wait() == 0);
    REQUIRE(::kill(command, 0) != 0);
  });
}

TEST_CASE("a client that reads again gets every reply") {
  in_child_process([] {
    Server server;
    constexpr int requests = 40;
    for (int number = 0; number < requests; ++number) {
      server.send(Server::request("command.execute", {{"task", "t"}, {"command", "printf %100000s"}}));
    }
    for (int number = 0; number < requests; ++number) {
      REQUIRE(nlohmann::json::parse(server.read_line())["result"]["stdout"].get<std::string>().size() == 100'000);
    }
  });
}

}  // namespace joyride::testing
