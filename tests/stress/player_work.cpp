// Commands and searches that the engine runs itself.
#include "tests/stress/player.hpp"

namespace joyride::stress {

void Player::expect_fresh(const ModelTask& task, const Parts& inputs,
                          const std::function<std::optional<std::string>()>& work) {
  std::map<Part, History::View> before;
  for (const auto part : inputs) {
    before[part] = task.tree.history(part).view();
  }
  const auto result = work();
  for (const auto& [part, view] : before) {
    // Work that meets a rename may see neither name.
    const bool is_excused =
        !result || (result->find(tag_of(part)) == std::string::npos && task.tree.history(part).overlapped(view));
    if (!is_excused &&
        (result->find(tag_of(part)) == std::string::npos || moment_in(*result, tag_of(part)) < view.floor)) {
      violation("a stale result", *result + "lacks " + std::string(tag_of(part)) + std::to_string(view.floor));
    }
  }
}

// Twice, so that the second can hit.
void Player::execute(ModelTask& task, const std::string& kind, const std::string& line, const Parts& inputs) {
  Command command{task.id, line, "", task.tree.env()};
  // Otherwise git's refresh of the index could make the editor's checkout fail.
  command.env["GIT_OPTIONAL_LOCKS"] = "0";
  for (int time = 0; time < 2; ++time) {
    expect_fresh(task, inputs, [&]() -> std::optional<std::string> {
      const auto branch = task.tree.history(Part::branch).view();
      const auto execution = engine_.execute(command).get();
      if (execution.ending != Ending::exited) {
        ++tally_["commands stopped"];
        return std::nullopt;
      }
      // Git itself can fail while a branch is deleted under it.
      if (execution.output.exit_code != 0 && task.tree.history(Part::branch).overlapped(branch)) {
        return std::nullopt;
      }
      ++tally_[(execution.decisions.front().type == DecisionType::hit ? "hits: " : "runs: ") + kind];
      return execution.output.out + execution.output.err;
    });
  }
}

void Player::run_read_only(ModelTask& task) {
  if (below(2) == 0) {
    execute(task, "execute", "git status -sb -uall", {Part::file, Part::folder, Part::branch});
  } else {
    execute(task, "execute", below(2) == 0 ? "ls names" : "cd names && ls | cat", {Part::file});
  }
}

void Player::run_check(ModelTask& task) {
  execute(task, "traced check", "check-note", {Part::text});
}

void Player::search_text(ModelTask& task) {
  expect_fresh(task, {Part::text}, [&]() -> std::optional<std::string> {
    // Without a task there is no result cache, and the content index chooses the files.
    const auto owner = below(2) == 0 ? std::optional(task.id) : std::nullopt;
    const ScanOptions scan{.cache = ScanCaching::live, .task = owner, .workspace = task.tree.root()};
    const auto result = engine_.grep({.pattern = "text-[0-9]+", .scan = scan, .exclude_globs = {"*.new"}}).get();
    ++tally_[result.decision && result.decision->type == DecisionType::hit ? "hits: grep" : "runs: grep"];
    std::string text;
    for (const auto& file : result.files) {
      text += file.lines.back().text + "\n";
    }
    return text;
  });
}

void Player::search_names(ModelTask& task) {
  expect_fresh(task, {Part::file, Part::folder}, [&] {
    const ScanOptions scan{.cache = ScanCaching::live, .workspace = task.tree.root()};
    const auto paths_in = [&](const auto& result) {
      ++tally_[result.facts.freshness == Freshness::live ? "hits: shared scan" : "runs: walk"];
      std::string text;
      for (const auto& entry : result.entries) {
        text += entry.path + "\n";
      }
      return text;
    };
    return below(2) == 0 ? paths_in(engine_.glob({"**/*.leaf", scan}).get())
                         : paths_in(engine_.find({"leaf", scan}).get());
  });
}

}  // namespace joyride::stress
