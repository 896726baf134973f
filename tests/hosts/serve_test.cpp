#include <catch2/catch.hpp>

#include "joyride/limits.hpp"
#include "tests/hosts/program.hpp"

namespace joyride::testing {
namespace {

const std::string begin_line = R"({"method": "task.begin", "params": {"task": "t"}})"
                               "\n";

std::vector<Json> serve(const std::string& input) {
  const Sandbox box;
  box.write("../input", input);
  return json_lines(box.sh(joyride_program + " serve < ../input"));
}

std::string execute_line(const Json& more) {
  Json params{{"task", "t"}};
  params.update(more);
  return Json{{"id", 1}, {"method", "command.execute"}, {"params", params}}.dump() + "\n";
}

}  // namespace

TEST_CASE("a task that begins again keeps its workspace without naming it") {
  const auto replies = serve(R"({"method": "task.begin", "params": {"task": "t", "workspace": "src"}}
{"id": 1, "method": "task.begin", "params": {"task": "t", "approvalBoundary": "wider"}}
)");
  CHECK(replies.at(0).at("result").at("generation") == 1);
}

TEST_CASE("each bad request gets an error that names the cause and the line, and the server goes on") {
  const auto [line, code, cause] = GENERATE(table<std::string, int, std::string>({
      {"{", -32700, "malformed JSON"},
      {"[1e999]", -32700, "too large"},
      {std::string(100, '[') + std::string(100, ']'), -32700, "nested"},
      {std::string(limits::request_bytes + 1, ' '), -32700, "longer than"},
      {"[]", -32600, "\"method\""},
      {R"({"id": 1, "method": "no.such"})", -32601, "no.such"},
      {R"({"id": 1, "method": "task.begin"})", -32602, "\"task\" is missing"},
      {R"({"id": 1, "method": "task.begin", "params": [1]})", -32602, "expected an object"},
      {R"({"id": 1, "method": "task.begin", "params": {"task": 5}})", -32602, "\"task\" must be text"},
      {R"({"id": 1, "method": "task.begin", "params": {"task": {"bytes": "!"}}})", -32602, "base64"},
      {R"({"id": 1, "method": "task.begin", "params": {"taks": "t"}})", -32602, "unknown field \"taks\""},
      {R"({"id": 1, "method": "task.begin", "params": {"task": "t", "workspace": "no/such"}})", -32602, "no/such"},
      {R"({"id": 1, "method": "task.end", "params": {"task": "nobody"}})", -32602, "unknown task \"nobody\""},
      {R"({"id": 1, "method": "command.store", "params": {"ticket": "9", "exitCode": 0}})", -32602, "unknown ticket"},
  }));
  CAPTURE(cause);
  auto replies = serve("\n" + line + "\n" + R"({"id": 2, "method": "report.health"})");
  REQUIRE(replies.size() == 2);
  std::ranges::sort(replies, {}, [](const Json& reply) { return reply.contains("result"); });
  CHECK(replies[0]["error"]["code"] == code);
  CHECK_THAT(replies[0]["error"]["message"], Catch::Contains(cause) && Catch::EndsWith("(line 2)"));
  CHECK(replies[1]["id"] == 2);
}

TEST_CASE("bytes that are not UTF-8 travel as base64, both ways") {
  const auto replies = serve(begin_line + execute_line({{"command", "printf %s \"$V\"; printf é >&2"},
                                                        {"env", {{"V", {{"bytes", "/w=="}}}}}}));
  CHECK(replies.at(0)["result"]["stdout"] == Json{{"bytes", "/w=="}});
  CHECK(replies.at(0)["result"]["stderr"] == "é");
}

TEST_CASE("streamed output comes before the reply, and names its request") {
  const auto messages = serve(begin_line + execute_line({{"command", "echo hello"}, {"stream", true}}));
  CHECK(messages.at(0)["params"] == Json{{"stream", "stdout"}, {"data", "hello\n"}, {"request", 1}});
  CHECK(messages.at(1)["result"]["stdout"].get<std::string>().empty());
}

TEST_CASE("a command that outlives its timeout is stopped") {
  const auto replies = serve(begin_line + execute_line({{"command", "tail -f /dev/null"}, {"timeoutMs", 10}}));
  CHECK(replies.at(0)["result"]["ending"] == "timedOut");
}

TEST_CASE("the end of the input asks the client to clean up its artifacts") {
  const auto messages = serve(begin_line + R"({"method": "scratch.store", "params": {"task": "t", "generation": 1.0, )"
                                           R"("bytes": 1, "ttlMs": 60000, "cleanupId": "mine"}})");
  CHECK(messages.at(0)["method"] == "scratch.cleanup");
  CHECK(messages.at(0)["params"]["cleanupId"] == "mine");
}

TEST_CASE("a client may send thousands of requests before it reads a reply") {
  std::string input = begin_line;
  for (int id = 0; id < 6000; ++id) {
    input += Json{{"id", id}, {"method", "entry.lookup"}, {"params", {{"task", "t"}, {"name", "x"}}}}.dump() + "\r\n";
  }
  const auto replies = serve("\xEF\xBB\xBF" + input);
  CHECK(std::ranges::count(replies, "miss.noEntry",
                           [](const Json& reply) { return reply["result"]["decision"]["reasonCode"]; }) == 6000);
}

TEST_CASE("a setting that is not understood is named in the report") {
  const Sandbox box;
  const auto reply = box.sh(R"(echo '{"id": 1, "method": "report.diagnostics"}' | JOYRIDE_MODE=sideways )" +
                            joyride_program + " serve");
  const auto config = Json::parse(reply)["result"]["config"];
  CHECK(config["mode"] == "disabled");
  CHECK(config["problems"] == Json{"JOYRIDE_MODE=sideways is not understood"});
}

TEST_CASE("classify gives the tier and why, with the host's own runners") {
  const Sandbox box;
  box.write("config.json", R"({"runners": [["./check"]]})");
  CHECK_THAT(box.sh(joyride_program + " classify 'git branch -a'"),
             Catch::StartsWith("safe-readonly") && Catch::Contains("depends on git's references"));
  CHECK_THAT(box.sh(joyride_program + " classify 'git diff --output=x'"), Catch::Contains("allowlist: --output"));
  CHECK_THAT(box.sh(joyride_program + " classify --config config.json ./check"), Catch::StartsWith("verification"));
}

}  // namespace joyride::testing
