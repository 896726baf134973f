#include <catch2/catch.hpp>

#include "tests/actors/test_host.hpp"

namespace joyride::testing {

using namespace std::chrono_literals;

TEST_CASE_METHOD(TestHost, "a hit replays the stored output whole, and reports what it saved") {
  const CommandOutput output{0, std::string(100'000, 'o'), "warning\xff"};
  auto first = std::get<NoHit<CommandOutput>>(engine().lookup(command("git status")).get());
  CHECK(first.decision.reason == Reason::no_entry);
  CHECK(first.decision.fallback == Fallback::execute_and_store_reusable_if_safe);
  pass(3s);
  CHECK(engine().store(std::move(*first.ticket), output).get().decision.reason == Reason::stored);
  pass(1s);

  const auto hit = std::get<Hit<CommandOutput>>(engine().lookup(command("git status")).get());
  CHECK(hit.value == output);
  CHECK(hit.decision.fallback == Fallback::reuse_cached_value);
  const auto audit = report().recent_hits.at(0);
  CHECK(audit.audit_event == hit.decision.audit_event);
  CHECK(audit.entry_age == 1s);
  CHECK(health_line(report()) == "helping=true hits=1 entries=1 degraded=false decisions=3 saved=3.000s spent=0.000s");
}

TEST_CASE_METHOD(TestHost, "a change between lookup and store voids the result, even if it was undone") {
  auto early = ticket(command("git status"));
  sh(GENERATE("echo more >> README.md", "touch new; rm new", "git rm -q --cached README.md; git add README.md"));
  const auto receipt = engine().store(std::move(early), {}).get();
  CHECK(receipt.admission == Admission::rejected);
  CHECK(receipt.decision.type == DecisionType::stale);
  CHECK(report().total.entries == 0);
}

TEST_CASE_METHOD(TestHost, "an undone change to the index voids a result in a repository with a submodule too") {
  sh("git clone -q . ../outside/lib; git -c protocol.file.allow=always submodule -q add ../outside/lib lib");
  auto early = ticket(command("git ls-files"));
  sh("git rm -q --cached README.md; git add README.md");
  const auto receipt = engine().store(std::move(early), {}).get();
  CHECK(receipt.admission == Admission::rejected);
}

TEST_CASE_METHOD(TestHost, "a status that cannot refresh the index stands in for no later one") {
  sh("touch .git/index.lock");
  CHECK(run("git status").reason == Reason::unprovable_input);
}

TEST_CASE_METHOD(TestHost, "git's warning about a file is not replayed") {
  const auto receipt = engine().store(ticket(command("git diff")), {0, "", "warning: CRLF will be replaced\n"}).get();
  CHECK(receipt.decision.reason == Reason::unprovable_input);
}

TEST_CASE_METHOD(TestHost, "a ticket works once") {
  auto only = ticket(command("pwd"));
  const auto redeem = [&] { return engine().store(std::move(only), {}).get().decision.reason; };
  CHECK(redeem() == Reason::stored);
  CHECK(redeem() == Reason::unscoped_entry);
}

TEST_CASE_METHOD(TestHost, "a failed run, and what the host calls a diagnostic, are never hits") {
  const bool failed = GENERATE(true, false);
  const auto receipt = failed ? engine().store(ticket(command("ls")), {2}).get()
                              : engine().store_diagnostic(ticket(command("ls")), {0}).get();
  CHECK(receipt.admission == Admission::diagnostic_only);
  CHECK(receipt.decision.reason == (failed ? Reason::stored_failed_run : Reason::stored_diagnostic));
  CHECK(fill(CommandOutput{}, command("ls")) == Reason::entry_diagnostic_only);
  CHECK(fill(CommandOutput{}, command("ls")) == Reason::hit_command);
}

TEST_CASE_METHOD(TestHost, "an unknown command is kept as a summary and never hits") {
  const auto decision = decision_of(engine().lookup(command("cat README.md")).get());
  CHECK(decision.type == DecisionType::diagnostic_only);
  CHECK(decision.fallback == Fallback::execute_and_store_diagnostic_only);
  fill(CommandOutput{0, std::string(300'000, 'x')}, command("cat README.md"));
  CHECK(last_receipt->admission == Admission::diagnostic_only);
  CHECK(report().total.bytes < kibibytes(20));
  CHECK(fill(CommandOutput{}, command("cat README.md")) == Reason::command_unknown);
}

TEST_CASE_METHOD(TestHost, "output past the entry limit reaches the caller whole, and is not kept") {
  config.budgets.per_entry = kibibytes(1);
  sh("seq 1000 > README.md");
  run("git diff");
  CHECK(count(Reason::oversized) == 1);
  CHECK(run("git diff").reason == Reason::no_entry);
}

TEST_CASE_METHOD(TestHost, "an entry expires") {
  run("git status");
  pass(5min - 1ns);
  CHECK(run("git status").reason == Reason::hit_command);
  pass(1ns);
  CHECK(run("git status").reason == Reason::expired);
}

TEST_CASE_METHOD(TestHost, "the directory and the environment are part of the key") {
  fill(CommandOutput{}, command("ls"));
  auto other = command("ls");
  if (GENERATE(true, false)) {
    other.cwd = "src";
  } else {
    other.env["LC_ALL"] = "POSIX";
  }
  CHECK(fill(CommandOutput{}, other) == Reason::no_entry);
}

TEST_CASE_METHOD(TestHost, "a secret is returned, and is in no entry, decision or report") {
  const auto secret = std::string("ghp_") + "k7Qm2Xv9Lp4Rt8Wz1Nb6Yc3Hd5Fj0Gs7Ae2U";
  run("git status");
  sh("touch " + secret);
  std::string shown = run("git status").message + run("ls " + secret).message + run(secret).message;
  CHECK(run("git status").type != DecisionType::hit);
  CHECK(count(Reason::secret_detected) == 4);
  for (const auto& entry : report().log) {
    shown += entry.subject + entry.decision.message;
  }
  CHECK_THAT(shown, !Catch::Contains(secret.substr(0, 12)));
}

TEST_CASE_METHOD(TestHost, "the log keeps the last 128 decisions, and a bug snapshot names nothing of the user's") {
  for (int lookup = 0; lookup < 200; ++lookup) {
    fill(CommandOutput{}, command("ls src"));
  }
  sh("touch src/private-plan");
  fill(CommandOutput{}, command("ls src"));
  CHECK(report().log.size() == 128);
  CHECK(report().recent_hits.size() == 16);
  const auto snapshot = bug_snapshot(report());
  const auto& stale = snapshot.log.at(126);
  CHECK(explain(stale.decision) == "An input changed (stale.fileHashChanged)");
  CHECK(stale.subject.empty());
  CHECK(stale.task == TaskId("task 1"));
  CHECK(snapshot.workspaces.at(0).root.empty());
  CHECK(bug_snapshot({.last_failure = "cannot read /home/me/plan"}).last_failure == "cannot read ");
}

TEST_CASE_METHOD(TestHost, "the log does not show what git was asked to search for") {
  const std::string line = GENERATE("git grep -l hunter", "git log -pShunter", "git log --grep hunter");
  run(line);
  CHECK(report().log.front().subject == line.substr(0, line.find(" -")));
}

TEST_CASE_METHOD(TestHost, "JOYRIDE_RERUN in a command's variables forces a real run") {
  auto forced = command("git status");
  engine().execute(forced).get();
  forced.env["JOYRIDE_RERUN"] = "1";
  CHECK(engine().execute(forced).get().decisions.front().reason == Reason::real_run_requested);
  CHECK(run("git status").reason == Reason::hit_command);
}

TEST_CASE_METHOD(TestHost, "a mode or flag that is off skips nothing") {
  const auto [variable, value, reason, type] = GENERATE(table<std::string, std::string, Reason, DecisionType>({
      {"JOYRIDE_MODE", "off", Reason::disabled, DecisionType::disabled},
      {"JOYRIDE_MODE", "observe", Reason::diagnostics_only, DecisionType::diagnostic_only},
      {"JOYRIDE_COMMAND_REUSE", "0", Reason::command_reuse_disabled, DecisionType::disabled},
  }));
  run("git status");
  auto forced = command("git status");
  forced.env[variable] = value;
  const auto decision = engine().execute(forced).get().decisions.at(0);
  CHECK(decision.reason == reason);
  CHECK(decision.type == type);
  CHECK(report().hits == 0);
}

TEST_CASE_METHOD(TestHost, "a disabled engine runs commands, and stores and watches nothing") {
  config.switches.mode = Mode::disabled;
  CHECK(run("git status").fallback == Fallback::do_not_store);
  CHECK(engine().store(TaskEntry{task, Generation{1}, "name", "value"}).get().admission == Admission::disabled);
  CHECK(report().workspaces.empty());
}

TEST_CASE_METHOD(TestHost, "a bad request is an error that names its cause, and affects nothing else") {
  run("pwd");
  using Catch::Contains;
  CHECK_THROWS_WITH(engine().execute({TaskId("nobody"), "ls"}).get(), Contains("unknown task \"nobody\""));
  CHECK_THROWS_WITH(engine().cancel_task(TaskId("nobody")).get(), Contains("unknown task"));
  CHECK_THROWS_WITH(engine().lookup(Command{task, "ls", "no/such"}).get(), Contains("no/such"));
  CHECK_THROWS_WITH(engine().execute({task, "ls", "README.md"}).get(), Contains("Not a directory"));
  CHECK_THROWS_WITH(engine().begin_task(TaskId("u"), {path("gone")}).get(), Contains("gone"));
  CHECK_THROWS_WITH(engine().begin_task(task, {path("src")}).get(), Contains("another workspace"));
  CHECK_THROWS_WITH(engine().execute({task, std::string("ls\0x", 4)}).get(), Contains("NUL"));
  CHECK_THROWS_WITH(engine().execute({task, std::string(limits::command_bytes + 1, 'x')}).get(), Contains("longer"));
  CHECK_THROWS_WITH(engine().execute({task, "ls", "", {{"A=B", "c"}}}).get(), Contains("variable"));
  CHECK(run("pwd").reason == Reason::hit_command);
}

}  // namespace joyride::testing
