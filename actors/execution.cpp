// Engine::execute: look up, run if need be, store.
#include <csignal>
#include <gsl/util>

#include "actors/admission.hpp"
#include "actors/command_query.hpp"
#include "actors/outcomes.hpp"
#include "joyride/engine.hpp"
#include "joyride/limits.hpp"
#include "policy/decisions.hpp"
#include "policy/paths.hpp"
#include "policy/runner_call.hpp"
#include "policy/shell_line.hpp"
#include "policy/switches.hpp"
#include "workspace/child_process.hpp"
#include "workspace/path_status.hpp"
#include "workspace/runner_location.hpp"

namespace joyride {
namespace {

using namespace actors;

/// One command, from its lookup to its store. It blocks, so it has a worker to itself.
class CommandRun {
 public:
  CommandRun(std::shared_ptr<Core> core, Command command, ExecuteOptions options)
      : core_(std::move(core)),
        command_(std::move(command)),
        options_(std::move(options)),
        lease_(core_->tasks().lease(command_.task)),
        setting_(setting_for(command_, lease_.workspace)) {
    if (++running > limits::running_commands) {
      --running;
      throw Error(std::to_string(limits::running_commands) + " commands are running already");
    }
  }
  CommandRun(const CommandRun&) = delete;
  CommandRun& operator=(const CommandRun&) = delete;
  ~CommandRun() { --running; }

  Execution run() {
    const auto pass_on = [&] { stop_.request_stop(); };
    const std::stop_callback on_cancel(lease_.stop, pass_on);
    const std::stop_callback on_stop(options_.stop, pass_on);
    const auto release = gsl::finally([&] { lease_.waiters = nullptr; });

    if (!run_with_runners()) {
      run_whole_line();
    }
    return std::move(result_);
  }

 private:
  /// For work on the cache's side, whose failure must not cost the caller the command or its result.
  void despite_faults(auto work) {
    try {
      work();
    } catch (const Error&) {
      // Nothing is wrong with the cache: the task has just ended, say.
    } catch (...) {
      core_->runtime().report_exception();
    }
  }

  /// Only bash is known to read no start-up file, which could give a command's name another meaning.
  bool shell_is_bash() const { return policy::file_name(core_->config().shell) == "bash"; }

  bool is_one_read_only_command() const {
    return policy::classify_line(command_.line, core_->config().runners).tier == Tier::safe_readonly;
  }

  std::string with_runners(const std::string& socket, const std::string& name) const {
    return policy::insert_runner(
        command_.line,
        {.program = *workspace::runner_location(), .socket = socket, .line = name, .shell = core_->config().shell},
        core_->config().runners, [&](const char* variable) { return !(*setting_.environment)[variable].empty(); });
  }

  bool needs_runners() const {
    const auto switches = policy::restricted(core_->switches(), *setting_.environment);
    return workspace::runner_location() && core_->has_actors() && switches.mode != Mode::disabled &&
           !stop_.stop_requested() && !(shell_is_bash() && is_one_read_only_command()) &&
           with_runners("", "") != command_.line && workspace::is_program(*workspace::runner_location());
  }

  /// Has joyride-sh ask about each known command in the line. False if there is none, or no way to.
  bool run_with_runners() {
    auto& desk = core_->runners();
    std::string socket;
    despite_faults([&] { socket = needs_runners() ? desk.socket_path(*core_) : ""; });
    if (socket.empty()) {
      return false;
    }
    const RunnerClient client{command_.task};
    const auto name = desk.expect_line(client);
    const auto forget = gsl::finally([&] { desk.forget_line(name); });
    run_shell(with_runners(socket, name), nullptr);
    result_.decisions = client.decisions->all();
    if (result_.decisions.empty()) {
      result_.decisions.push_back(decide_here({Reason::not_traced, "no known command in the line was started"}));
    }
    return true;
  }

  void run_whole_line() {
    std::optional<Finding> answer;
    despite_faults([&] { answer = look_up(); });
    const auto found = answer ? std::move(*answer) : Finding{decide_here({Reason::internal_failure})};
    result_.decisions.push_back(found.decision);
    if (stop_.stop_requested()) {
      result_.ending = Ending::cancelled;
      result_.output.exit_code = 128 + SIGTERM;
    } else if (found.entry) {
      replay(std::any_cast<const CommandOutput&>(found.entry->value));
    } else {
      run_shell(command_.line, found.claim);
    }
  }

  Finding look_up() {
    if (!shell_is_bash() && is_one_read_only_command()) {
      return {decide_here({Reason::runs_other_programs, "the shell's start-up file"})};
    }
    return core_->find(command_.task, [&](Query& query) { ask_about_line(query, command_.line, setting_); }).get();
  }

  Decision decide_here(const policy::Cause& cause) const {
    auto decision = policy::decide(cause, Operation::lookup);
    if (core_->has_actors()) {
      record(core_->runtime(), {{Operation::lookup, decision, command_.task, "a shell line"}});
    }
    return decision;
  }

  void replay(const CommandOutput& output) {
    deliver(Stream::out, output.out);
    deliver(Stream::err, output.err);
  }

  workspace::Program program_for(const std::string& line, const SharedClaim& claim) const {
    const auto& environment = *setting_.environment;
    // The lookup has done all that bash would do before it runs a read-only command, but warn of a missing locale.
    if (claim && !claim->program.empty() && environment["LC_ALL"].empty()) {
      return {policy::plain_words(line).value(), setting_.cwd, environment.assignments(), claim->program};
    }
    return {{core_->config().shell, "-c", line}, setting_.cwd, environment.assignments()};
  }

  void run_shell(const std::string& line, const SharedClaim& claim) {
    // Output that could never be reused is not worth the risk of keeping.
    auto kept = claim && claim->reusable ? std::optional(CommandOutput{}) : std::nullopt;
    const auto on_output = [&](Stream stream, std::string_view bytes) {
      deliver(stream, bytes);
      // One piece past the limit is kept, so that the store says why it is turned away.
      if (kept && ByteCount{kept->out.size() + kept->err.size()} <= core_->config().budgets.per_entry) {
        (stream == Stream::out ? kept->out : kept->err) += bytes;
      }
    };
    const auto exit =
        workspace::run_process(program_for(line, claim), {options_.timeout, on_output, stop_.get_token()});
    result_.output.exit_code = exit.code;
    result_.ending = exit.ending;
    if (kept && exit.ending == Ending::exited) {
      kept->exit_code = exit.code;
      despite_faults([&] { static_cast<void>(store_output(*core_, claim, std::move(*kept), Purpose::reuse).get()); });
    }
  }

  void deliver(Stream stream, std::string_view bytes) {
    if (!options_.on_output) {
      auto& collected = stream == Stream::out ? result_.output.out : result_.output.err;
      const auto room = static_cast<std::size_t>(most_collected_output) - collected.size();
      collected += bytes.substr(0, room);
      result_.cut |= bytes.size() > room;
    } else if (!bytes.empty()) {
      options_.on_output(stream, bytes);
    }
  }

  static inline std::atomic<std::size_t> running;

  std::shared_ptr<Core> core_;
  Command command_;
  ExecuteOptions options_;
  TaskLease lease_;
  CommandSetting setting_;
  std::stop_source stop_;
  Execution result_;
};

}  // namespace

// NOLINTNEXTLINE(performance-unnecessary-value-param): both are moved, inside the lambda
Pending<Execution> Engine::execute(Command command, ExecuteOptions options) {
  return core_->ask<Execution>([&](const Reply<Execution>& reply) {
    const auto run = std::make_shared<CommandRun>(core_, std::move(command), std::move(options));
    core_->start_job<Execution>(reply, [run] { return run->run(); });
  });
}

}  // namespace joyride
