#include <iostream>

#include "tests/faults/fault_host.hpp"
#include "tests/faults/server.hpp"

namespace joyride::testing {
namespace {

using nlohmann::json;

std::string error_in(const json& reply) {
  return reply.value("/error/message"_json_pointer, "no error");
}

std::string print_letters(std::size_t count) {
  return "head -c " + std::to_string(count) + " /dev/zero | tr '\\0' x";
}

/// Through `joyride serve`, and through joyride-sh and its tracer, since the command is a check.
void stream_through_server(std::size_t bytes) {
  Server server;
  server.box.write("pytest", "#!/bin/sh\n" + print_letters(bytes) + "\n");
  server.box.sh("chmod +x pytest");
  server.send(Server::request("command.execute", {{"task", "t"}, {"command", "./pytest"}, {"stream", true}}));
  std::size_t received = 0;
  auto line = server.read_line();
  for (; line.find("command.output") != std::string::npos; line = server.read_line()) {
    // Each piece is cut out by hand, because parsing it all would take most of the time.
    const auto start = line.find(R"("data":")") + 8;
    received += line.find('"', start) - start;
  }
  CHECK(received == bytes);
  CHECK(json::parse(line)["result"]["exitCode"] == 0);
  CHECK(json::parse(line)["result"]["decisions"][0]["canReuse"] == false);
  CHECK(server.peak_kibibytes() < 32 * 1024UL);
  std::cout << bytes << " bytes streamed, with a peak of " << server.peak_kibibytes() << " KiB\n";
}

void collect_through_server(std::size_t bytes) {
  Server server;
  const auto command = print_letters(bytes) + "; exit 3";
  server.send(Server::request("command.execute", {{"task", "t"}, {"command", command}}));
  auto line = server.read_line();
  const auto start = line.find("xxxx");
  const auto kept = line.rfind("xxxx") + 4 - start;
  const auto result = json::parse(line.erase(start, kept))["result"];
  CHECK(ByteCount{kept} == most_collected_output);
  CHECK(result["cut"] == true);
  CHECK(result["exitCode"] == 3);
  CHECK(server.peak_kibibytes() < 400 * 1024UL);
  std::cout << bytes << " bytes cut, with a peak of " << server.peak_kibibytes() << " KiB\n";
}

}  // namespace

TEST_CASE("a request past a limit is refused with the limit's value, under ulimit, and one at the limit is served") {
  const auto [method, field, limit] = GENERATE(table<std::string, std::string, std::size_t>({
      {"command.execute", "command", limits::command_bytes},
      {"command.lookup", "command", limits::command_bytes},
      {"search.grep", "pattern", limits::pattern_bytes},
      {"search.glob", "pattern", limits::glob_bytes},
      {"search.find", "query", limits::glob_bytes},
      {"task.begin", "task", limits::name_bytes},
  }));
  CAPTURE(method);
  Server server;
  server.box.write("file", "text\n");
  auto params = method.starts_with("command") ? json{{"task", "t"}} : json::object();
  params[field] = "pwd; #" + std::string(limit - 6, 'x');
  CHECK(error_in(server.ask(method, params)) == "no error");
  params[field] = "pwd; #" + std::string(limit - 5, 'x');
  CHECK_THAT(error_in(server.ask(method, params)), Catch::Contains(std::to_string(limit) + " bytes"));
}

TEST_CASE("an endless line and endless nesting are refused in little memory") {
  Server server;
  const std::string piece(limits::request_bytes, '[');
  for (int pieces = 0; pieces < 8; ++pieces) {
    server.send(piece);
  }
  server.send("\n" + piece + "\n");
  CHECK_THAT(server.read_line(), Catch::Contains("longer than"));
  CHECK_THAT(server.read_line(), Catch::Contains("nested"));
  CHECK(server.peak_kibibytes() < 100 * 1024UL);
  CHECK(error_in(server.ask("report.health", json::object())) == "no error");
}

TEST_CASE("a task past the limit is refused until another ends") {
  Server server;
  const auto begin = [&] { return server.ask("task.begin", {{"task", "one more"}}); };
  std::string notifications;
  for (std::size_t number = 1; number < limits::tasks; ++number) {
    notifications += R"({"method": "task.begin", "params": {"task": ")" + std::to_string(number) + "\"}}\n";
  }
  server.send(notifications);
  CHECK_THAT(error_in(begin()), Catch::Contains(std::to_string(limits::tasks) + " tasks"));
  server.ask("task.end", {{"task", "t"}});
  CHECK(error_in(begin()) == "no error");
}

TEST_CASE_METHOD(FaultHost, "a command past the limit on running ones is refused until another ends") {
  // Hits whose output is not taken count as running, and need no process.
  run("pwd");
  std::atomic<bool> held = true;
  std::vector<Pending<Execution>> running;
  while (running.size() < limits::running_commands) {
    running.push_back(engine().execute(command("pwd"), {.on_output = [&](auto, auto) { held.wait(true); }}));
  }
  CHECK_THROWS_WITH(engine().execute(command("pwd")).get(), Catch::Contains("1024 commands are running"));
  held = false;
  held.notify_all();
  for (auto& execution : running) {
    const auto ended = std::move(execution).get();
    REQUIRE(ended.output.exit_code == 0);
  }
  run("pwd");
}

TEST_CASE("long output streams in constant memory, and is cut and marked where it is collected") {
  stream_through_server(40'000'000);
  collect_through_server(80'000'000);
}

TEST_CASE("five gigabytes of output", "[.long]") {
  stream_through_server(5'000'000'000);
  collect_through_server(5'000'000'000);
}

}  // namespace joyride::testing
