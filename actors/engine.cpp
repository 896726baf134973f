// The Engine's tasks and reports. Its lookups and stores are in engine_entries.cpp, and `execute` in execution.cpp.
#include "joyride/engine.hpp"

#include "actors/classifier.hpp"
#include "actors/command_query.hpp"
#include "search/search_path.hpp"

namespace joyride {
namespace {

using actors::Core;
using namespace messages;

enum class RunningCommands : bool { leave, stop };

template <class Result>
Pending<Result> advance_task(Core& core, const TaskId& task, OldEntries old_entries, RunningCommands commands) {
  return core.ask<Generation, Result>([&](const Reply<Generation>& reply) {
    const auto announce = [&](std::shared_ptr<Waiters> stopped) {
      if (core.has_actors()) {
        core.runtime().to_lifecycle(AdvanceTask{task, old_entries, std::move(stopped), reply});
      } else {
        reply->give(Generation{1});
      }
    };
    if (commands == RunningCommands::stop) {
      core.tasks().cancel(task, old_entries == OldEntries::remove_with_task, announce);
    } else {
      announce(nullptr);
    }
  });
}

/// For a request that has nothing left to do once the actors are gone.
Pending<void> tell_lifecycle(Core& core, const std::function<ToLifecycle(Reply<Done>)>& message) {
  return core.ask<Done, void>([&](Reply<Done> reply) {
    if (core.has_actors()) {
      core.runtime().to_lifecycle(message(std::move(reply)));
    } else {
      reply->give({});
    }
  });
}

}  // namespace

Engine::Engine(Config config) : core_(std::make_shared<Core>(std::move(config))) {}

Engine::~Engine() {
  core_->stop();
}

Pending<Generation> Engine::begin_task(const TaskId& task, const TaskOptions& options) {
  return core_->begin_task(task, options);
}

Pending<Generation> Engine::cancel_task(const TaskId& task) {
  return advance_task<Generation>(*core_, task, OldEntries::remove, RunningCommands::stop);
}

Pending<Generation> Engine::flush_task(const TaskId& task) {
  return advance_task<Generation>(*core_, task, OldEntries::remove, RunningCommands::leave);
}

Pending<Generation> Engine::bump_generation(const TaskId& task) {
  return advance_task<Generation>(*core_, task, OldEntries::leave_stale, RunningCommands::leave);
}

Pending<void> Engine::end_task(const TaskId& task) {
  return advance_task<void>(*core_, task, OldEntries::remove_with_task, RunningCommands::stop);
}

Pending<void> Engine::mark_stale(const TaskId& task) {
  return tell_lifecycle(*core_, [&](Reply<Done> reply) { return MarkStale{task, std::move(reply)}; });
}

Pending<void> Engine::flush_workspace(const std::string& workspace) {
  return tell_lifecycle(*core_, [&](Reply<Done> reply) {
    // A workspace that has been deleted can still be flushed.
    return FlushWorkspace{search::resolve_changed_path(workspace.empty() ? "." : workspace), std::move(reply)};
  });
}

Pending<void> Engine::trim(Trim depth) {
  return tell_lifecycle(*core_, [&](Reply<Done> reply) {
    return StartTrim{depth == Trim::emergency, std::move(reply)};
  });
}

Pending<void> Engine::shut_down() {
  return core_->shut_down();
}

Pending<Classification> Engine::classify(const std::string& line) {
  return core_->ask<Classification>([&](Reply<Classification> reply) {
    actors::require_runnable(line);
    if (core_->has_actors()) {
      core_->runtime().to_classifier(Classify{line, std::move(reply)});
    } else {
      reply->give(actors::describe_line(line, core_->config()));
    }
  });
}

Pending<Report> Engine::report() {
  return core_->ask<Report>([&](Reply<Report> reply) {
    auto report = std::make_shared<Report>(Report{core_->switches(), core_->config().budgets});
    if (core_->tasks().is_forked()) {
      report->switches.mode = Mode::disabled;
      reply->give(std::move(*report));
    } else {
      core_->runtime().to_lifecycle(FillReport{std::move(report), std::move(reply)});
    }
  });
}

}  // namespace joyride
