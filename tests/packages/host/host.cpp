// Runs each argument twice, and prints the reason of the second decision.
#include <iostream>
#include <joyride/joyride.hpp>
#include <span>

int main(int argc, char** argv) try {
  joyride::Engine engine({.watch_patience = std::chrono::seconds(10)});
  const joyride::TaskId task("task");
  engine.begin_task(task).get();
  for (const auto* line : std::span(argv, argc).subspan(1)) {
    engine.execute({task, line}).get();
    std::cout << code_of(engine.execute({task, line}).get().decisions.front().reason) << '\n';
  }
} catch (const joyride::Error& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
