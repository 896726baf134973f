#pragma once

#include <deque>
#include <functional>
#include <map>
#include <random>

#include "tests/stress/round.hpp"

namespace joyride::stress {

/// How often each outcome came up. A run in which nothing hits would prove nothing.
using Tally = std::map<std::string, std::uint64_t>;

/// One of the host's threads. It picks requests at random, and holds each answer to the model.
class Player {
 public:
  Player(Round& round, std::uint64_t seed) : round_(round), engine_(*round.engine), random_(seed) {}

  /// Makes one request, or one edit.
  void step();
  void shut_down();
  const Tally& tally() const { return tally_; }

 private:
  using Parts = std::vector<Part>;
  using Move = void (Player::*)(ModelTask&);

  /// A result that is on its way to the cache.
  struct HeldStore {
    ModelTask* task;
    Parts inputs;
    Moment known_at;
    std::function<Receipt()> store;
  };

  std::uint64_t below(std::uint64_t bound) { return random_() % bound; }
  Move pick_move();

  // player_values.cpp: values that the host supplies, which name their task and their moment.
  void look_up_command(ModelTask& task);
  void look_up_check(ModelTask& task);
  void look_up_search(ModelTask& task);
  void look_up_metadata(ModelTask& task);
  void look_up_entry(ModelTask& task);
  void prepare_entry(ModelTask& task);
  void prepare_artifact(ModelTask& task);
  void store_held(ModelTask& task);
  template <class Value, class... Query>
  void look_up(ModelTask& task, const std::string& kind, const Parts& inputs, const Query&... query);
  std::string value_for(const ModelTask& task, Moment known_at);
  Moment floor_of(const ModelTask& task, const Parts& inputs) const;

  // player_work.cpp: work that the engine does, whose result shows the moment of the last edit.
  void run_read_only(ModelTask& task);
  void run_check(ModelTask& task);
  void search_text(ModelTask& task);
  void search_names(ModelTask& task);
  void execute(ModelTask& task, const std::string& kind, const std::string& line, const Parts& inputs);
  /// `work` gives nothing if it was stopped or failed.
  static void expect_fresh(const ModelTask& task, const Parts& inputs,
                           const std::function<std::optional<std::string>()>& work);

  // player.cpp
  void edit(ModelTask& task);
  void bump(ModelTask& task);
  void cancel(ModelTask& task);
  void end_and_begin(ModelTask& task);
  void flush_workspace(ModelTask& task);
  void trim(ModelTask& task);
  void check_budgets(ModelTask& task);
  void expect_flushed(const std::vector<ModelTask*>& tasks, const std::function<void()>& flush);

  Round& round_;
  Engine& engine_;
  std::mt19937_64 random_;
  ModelTask* task_ = nullptr;
  std::deque<HeldStore> held_;
  Tally tally_;
};

}  // namespace joyride::stress
