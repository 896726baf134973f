#include <catch2/catch.hpp>
#include <filesystem>

#include "tests/hosts/program.hpp"
#include "workspace/descriptor.hpp"

namespace joyride::testing {
namespace {

Run replay(const std::string& script, const std::string& options = "") {
  const Sandbox box;
  box.write("script.jsonl", script);
  return box.bash(joyride_program + " replay script.jsonl " + options);
}

const std::string patient_start = R"({"config": {"watchPatienceMs": 60000, "requestDeadlineMs": 60000}}
{"method": "task.begin", "params": {"task": "t"}}
)";

}  // namespace

TEST_CASE("every example script holds, with the real work done beside each hit") {
  for (const auto& file : std::filesystem::directory_iterator(SOURCE_DIR "/examples")) {
    if (file.path().extension() == ".jsonl") {
      const auto run = Sandbox().bash(joyride_program + " replay --check " + file.path().native());
      CAPTURE(file.path(), run.out, run.err);
      CHECK(run.exit_code == 0);
      CHECK_THAT(run.out, Catch::Contains("(hit."));
    }
  }
}

TEST_CASE("the example host runs its tasks side by side") {
  const Sandbox box;
  box.make_repository();
  CHECK_THAT(box.sh(BUILD_DIR "/example_host ."),
             Catch::Contains("fix: a store after a cancel") && Catch::Contains("lateWrite"));
}

TEST_CASE("--check fails on a hit that differs from the real work") {
  const auto script =
      patient_start + R"({"method": "command.lookup", "params": {"task": "t", "command": "ls"}, "as": "x"}
{"method": "command.store", "params": {"ticket": "x", "exitCode": 0, "stdout": "a lie"}}
{"method": "command.execute", "params": {"task": "t", "command": "ls"}})";
  CHECK(replay(script).exit_code == 0);
  const auto checked = replay(script, "--check");
  CHECK(checked.exit_code == 1);
  CHECK_THAT(checked.out, Catch::Contains("script.jsonl:5: stdout differs"));
}

TEST_CASE("--check takes a grep's hit in each form of output") {
  const std::string output = GENERATE("lines", "counts", "files");
  const auto grep =
      R"({"method": "search.grep", "params": {"task": "t", "pattern": "x", "cache": "live", "output": ")" + output +
      "\"}}\n";
  const auto run = replay(patient_start + R"({"write": "a", "content": "x"})" + "\n" + grep + grep, "--check");
  CHECK(run.exit_code == 0);
  CHECK_THAT(run.out, Catch::Contains("(hit."));
}

TEST_CASE("another reason than the expected one fails the replay") {
  const auto run =
      replay(patient_start +
             R"({"method": "command.execute", "params": {"task": "t", "command": "ls"}, "expect": "miss.expired"})");
  CHECK(run.exit_code == 1);
  CHECK_THAT(run.out, Catch::Contains(R"(script.jsonl:3: expected ["miss.expired"], got ["miss.noEntry"])"));
}

TEST_CASE("a bad step is an error that names its line and cause") {
  const auto [step, cause] = GENERATE(table<std::string, std::string>({
      {"{nope", "malformed JSON"},
      {"\xff\xfe{", "UTF-16"},
      {"7", "a step is an object"},
      {R"({"method": "task.dance"})", "unknown method"},
      {R"({"method": "report.health", "expect": "miss.typo"})", "unknown reason code"},
      {R"({"write": "../x", "content": ""})", "inside the workspace"},
      {R"({"write": "x"})", "\"content\" is missing"},
      {R"({"config": {}})", "before every step"},
      {R"({"remove": "gone"})", "no gone to remove"},
      {R"({"shell": "exit 3"})", "status 3"},
      {R"({"method": "command.store", "params": {"ticket": "x", "exitCode": 0}})", "no earlier lookup"},
      {R"({"parallel": [[{"method": "task.cancel", "params": {"task": "nobody"}}]]})", "unknown task"},
  }));
  const auto run = replay(patient_start + "\n" + step);
  CHECK(run.exit_code == 2);
  CHECK_THAT(run.err, Catch::StartsWith("joyride: script.jsonl:4: ") && Catch::Contains(cause));
}

TEST_CASE("a malformed script changes nothing") {
  const Sandbox box;
  box.write("../script.jsonl", "{\"write\": \"file\", \"content\": \"x\"}\n{");
  CHECK(box.bash(joyride_program + " replay --root . ../script.jsonl").exit_code == 2);
  CHECK(box.sh("ls").empty());
}

TEST_CASE("an interrupted replay stops its command, and leaves no folder behind") {
  const Sandbox box;
  box.write("../script.jsonl", R"({"shell": "mkdir -p ro/in; chmod 500 ro; kill $REPLAY; sleep 600"})");
  const auto run = box.bash("REPLAY=$$ TMPDIR=$PWD exec " + joyride_program + " replay ../script.jsonl");
  CHECK(run.exit_code == 2);
  CHECK(box.sh("ls").empty());
}

TEST_CASE("a script with a BOM, CRLF and blank lines plays as a clean one") {
  std::string script = "\xEF\xBB\xBF\r\n";
  const auto clean = workspace::read_file(SOURCE_DIR "/examples/late-write.jsonl").value();
  for (const char byte : clean) {
    script += byte == '\n' ? std::string("\r\n \r\n") : std::string(1, byte);
  }
  const auto run = replay(script, "--json");
  CHECK(run.exit_code == 0);
  CHECK(json_lines(run.out).back()["summary"]["hits"] == 1);
}

}  // namespace joyride::testing
