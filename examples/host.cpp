// A small host: three tasks work side by side in the repository that is named on the command line.
#include <future>
#include <iostream>
#include <joyride/joyride.hpp>

namespace {

std::string work(joyride::Engine& engine, const joyride::TaskId& task, const std::string& workspace) {
  std::string log;
  engine.begin_task(task, {.workspace = workspace}).get();
  for (const auto* line : {"git status --short", "git log --oneline -3", "git status --short"}) {
    const auto execution = engine.execute({task, line}).get();
    log += task.name() + ": " + line + ": " + joyride::explain(execution.decisions.front()) + "\n";
  }

  // A host that runs commands by itself looks up first, and stores with the ticket that a miss gives it.
  auto lookup = engine.lookup(joyride::Command{task, "pwd -P"}).get();
  if (auto* miss = std::get_if<joyride::NoHit<joyride::CommandOutput>>(&lookup); miss != nullptr && miss->ticket) {
    engine.cancel_task(task).get();
    const auto receipt = engine.store(std::move(*miss->ticket), {.out = workspace + "\n"}).get();
    log += task.name() + ": a store after a cancel: " + joyride::explain(receipt.decision) + "\n";
  }
  engine.end_task(task).get();
  return log;
}

}  // namespace

int main(int argc, char** argv) try {
  const std::string workspace = argc > 1 ? argv[1] : ".";
  joyride::Engine engine;
  std::vector<std::future<std::string>> tasks;
  for (const auto* name : {"review", "fix", "document"}) {
    tasks.push_back(std::async(std::launch::async, work, std::ref(engine), joyride::TaskId(name), workspace));
  }
  for (auto& task : tasks) {
    std::cout << task.get();
  }
  std::cout << joyride::health_line(engine.report().get()) << '\n';
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
