#include "hosts/replay/player.hpp"

#include <atomic>
#include <filesystem>
#include <fstream>
#include <future>

#include "hosts/json/temporary_folder.hpp"
#include "hosts/replay/hit_check.hpp"
#include "hosts/replay/transcript.hpp"

namespace joyride::hosts {
namespace {

namespace fs = std::filesystem;

/// An error that names its line already.
class StepError : public Error {
 public:
  using Error::Error;
};

Config without_reuse(Config config) {
  config.switches.mode = Mode::disabled;
  return config;
}

class Player {
 public:
  Player(const Script& script, const ReplayOptions& options, std::ostream& out)
      : script_(script),
        check_(options.check),
        stop_(options.stop),
        root_(options.root.empty() ? temporary_.path() : fs::canonical(options.root).native()),
        transcript_(out, options.json),
        engine_(script.config),
        plain_engine_(without_reuse(script.config)) {}

  bool run() {
    plain_engine_.begin_task(outsider_, {root_}).get();
    const std::stop_callback on_stop(stop_, [this] {
      engine_.shut_down().get();
      plain_engine_.shut_down().get();
    });
    play_steps(script_.steps);
    transcript_.summary(engine_.report().get(), check_ ? std::optional(hits_checked_.load()) : std::nullopt);
    return held_;
  }

 private:
  void play_steps(const std::vector<Step>& steps) {
    for (const auto& step : steps) {
      try {
        std::visit([&](const auto& action) { perform(step.line, action); }, step.action);
        if (stop_.stop_requested()) {
          throw Error("interrupted");
        }
      } catch (const StepError&) {
        throw;
      } catch (const std::exception& error) {
        throw StepError(script_.place(step.line) + error.what());
      }
    }
  }

  void perform(std::size_t line, const SayStep& step) { transcript_.say(line, step.text); }

  void perform(std::size_t /*line*/, const ParallelStep& step) {
    std::vector<std::future<void>> lanes;
    lanes.reserve(step.lanes.size());
    for (const auto& lane : step.lanes) {
      lanes.push_back(std::async(std::launch::async, [&] { play_steps(lane); }));
    }
    for (auto& lane : lanes) {
      lane.get();
    }
  }

  void perform(std::size_t line, const EditStep& step) {
    const auto path = fs::path(root_) / step.path;
    if (step.action == EditStep::Action::remove) {
      if (fs::remove_all(path) == 0) {
        throw Error("there is no " + step.path + " to remove");
      }
      return transcript_.outside_change(line, "remove", step.path);
    }
    fs::create_directories(path.parent_path());
    std::ofstream file(path,
                       std::ios::binary | (step.action == EditStep::Action::append ? std::ios::app : std::ios::trunc));
    if (!(file << step.content << std::flush)) {
      throw Error("cannot write " + step.path + ": " + std::generic_category().message(errno));
    }
    transcript_.outside_change(line, "edit", step.path);
  }

  void perform(std::size_t line, const ShellStep& step) {
    const auto output = plain_engine_.execute({outsider_, step.line}).get().output;
    if (output.exit_code != 0) {
      throw Error("the shell step failed with status " + std::to_string(output.exit_code) + ": " + output.err);
    }
    transcript_.outside_change(line, "shell", step.line);
  }

  void perform(std::size_t line, const RequestStep& step) {
    const auto params = with_ticket(step.params);
    const auto began = std::chrono::steady_clock::now();
    const auto result = service_.call(step.method, params);
    transcript_.request(line, step, result, std::chrono::steady_clock::now() - began);
    if (check_ && (step.method == "task.begin" || step.method == "task.end")) {
      plain_service_.call(step.method, params);
    }
    if (!step.ticket_name.empty() && result.contains("ticket")) {
      const std::lock_guard lock(tickets_mutex_);
      tickets_[step.ticket_name] = result["ticket"];
    }
    judge(line, step, result);
  }

  Json with_ticket(Json params) {
    if (params.contains("ticket")) {
      const std::lock_guard lock(tickets_mutex_);
      const auto found = params["ticket"].is_string() ? tickets_.find(params["ticket"]) : tickets_.end();
      if (found == tickets_.end()) {
        throw Error("no earlier lookup got a ticket \"as\" " + to_line(params["ticket"]));
      }
      params["ticket"] = found->second;
    }
    return params;
  }

  void judge(std::size_t line, const RequestStep& step, const Json& result) {
    std::vector<std::string> codes;
    bool has_hit = false;
    for (const auto& decision : decisions_in(result)) {
      codes.push_back(decision["reasonCode"]);
      has_hit = has_hit || decision.value("canReuse", false);
    }
    if (!step.expected.empty() && codes != step.expected) {
      fail(line, "expected " + to_line(step.expected) + ", got " + to_line(codes));
    }
    if (check_ && has_hit) {
      if (const auto difference = difference_from_real_work(plain_service_, step.method, step.params, result)) {
        fail(line, *difference);
      } else {
        ++hits_checked_;
      }
    }
  }

  void fail(std::size_t line, const std::string& message) {
    held_ = false;
    transcript_.failure(line, script_.place(line) + message);
  }

  const Script& script_;
  bool check_;
  std::stop_token stop_;
  TemporaryFolder temporary_;
  std::string root_;
  Transcript transcript_;
  Engine engine_;
  Service service_{engine_, root_};
  /// Runs the shell steps, and the real work beside a hit.
  Engine plain_engine_;
  Service plain_service_{plain_engine_, root_};
  TaskId outsider_{"the script's own shell"};

  std::mutex tickets_mutex_;
  std::map<std::string, std::string> tickets_;
  std::atomic<std::size_t> hits_checked_ = 0;
  std::atomic<bool> held_ = true;
};

}  // namespace

bool play(const Script& script, const ReplayOptions& options, std::ostream& out) {
  return Player(script, options, out).run();
}

}  // namespace joyride::hosts
