// Lookups and stores of values that the host supplies.
#include <algorithm>

#include "tests/stress/player.hpp"

namespace joyride::stress {
namespace {

std::string& text_of(std::string& value) {
  return value;
}

std::string& text_of(CommandOutput& value) {
  return value.out;
}

}  // namespace

std::string Player::value_for(const ModelTask& task, Moment known_at) {
  return task.id.name() + " at " + std::to_string(known_at) + std::string(below(8) == 0 ? below(12'000) : 0, ' ');
}

Moment Player::floor_of(const ModelTask& task, const Parts& inputs) const {
  auto floor = std::max(task.generations.view().floor, round_.shutdown.view().floor);
  for (const auto part : inputs) {
    floor = std::max(floor, task.tree.history(part).view().floor);
  }
  return floor;
}

template <class Value, class... Query>
void Player::look_up(ModelTask& task, const std::string& kind, const Parts& inputs, const Query&... query) {
  const auto floor = floor_of(task, inputs);
  auto lookup = engine_.lookup(query...).get();
  if (auto* hit = std::get_if<Hit<Value>>(&lookup)) {
    const auto& text = text_of(hit->value);
    if (!text.starts_with(task.id.name() + " at ")) {
      violation("reuse across tasks", task.id.name() + " got " + text.substr(0, 30));
    }
    if (moment_in(text, " at ") < floor) {
      violation("a stale hit", kind + " of " + text.substr(0, 30) + ", void since " + std::to_string(floor));
    }
    ++tally_["hits: " + kind];
  } else if (auto& ticket = std::get<NoHit<Value>>(lookup).ticket) {
    const auto known_at = next_moment();
    Value value{};
    text_of(value) = value_for(task, known_at);
    held_.push_back(
        {&task, inputs, known_at, [this, value, held = std::make_shared<Ticket<Value>>(std::move(*ticket))] {
           return engine_.store(std::move(*held), value).get();
         }});
  }
}

void Player::look_up_command(ModelTask& task) {
  const bool status = below(2) == 0;
  look_up<CommandOutput>(task, "command", status ? Parts{Part::file, Part::folder, Part::branch} : Parts{Part::branch},
                         Command{task.id, status ? "git status -uall" : "git branch", "", task.tree.env()});
}

// The host's hash never changes, so only the engine's own look at the file can catch an edit.
void Player::look_up_check(ModelTask& task) {
  look_up<CommandOutput>(task, "supplied proof", {Part::text}, Command{task.id, "check-note", "", task.tree.env()},
                         SuppliedProof{{{"note.txt", "hash"}}, "1", "1"});
}

void Player::look_up_search(ModelTask& task) {
  look_up<std::string>(task, "host's search", {Part::text, Part::file, Part::folder}, SearchQuery{task.id, "query"});
}

void Player::look_up_metadata(ModelTask& task) {
  look_up<std::string>(task, "file metadata", {Part::text},
                       FileMetadataQuery{task.id, "note.txt", std::to_string(below(2))});
}

void Player::look_up_entry(ModelTask& task) {
  look_up<std::string>(task, "task entry", {}, TaskEntryQuery{task.id, std::to_string(below(6))});
}

void Player::prepare_entry(ModelTask& task) {
  const auto generation = engine_.begin_task(task.id, {task.tree.root()}).get();
  const auto known_at = next_moment();
  const TaskEntry entry{task.id, generation, std::to_string(below(6)), value_for(task, known_at)};
  held_.push_back({&task, {}, known_at, [this, entry] { return engine_.store(entry).get(); }});
}

void Player::prepare_artifact(ModelTask& task) {
  const auto runs = std::make_shared<std::atomic<int>>();
  const auto cleanup = [&round = round_, runs, throws = below(16) == 0] {
    ++round.cleanups;
    if (++*runs > 1) {
      violation("a cleanup ran twice", "or ran for an artifact that was turned away");
    }
    if (throws) {
      throw std::runtime_error("a careless handler");
    }
  };
  const auto generation = engine_.begin_task(task.id, {task.tree.root()}).get();
  const ScratchArtifact artifact{
      task.id, generation, "file", "content", ByteCount{1 + below(8000)}, std::chrono::seconds(1 + below(60)), cleanup};
  held_.push_back({&task, {}, next_moment(), [this, &task, artifact, runs] {
                     auto receipt = engine_.store(artifact).get();
                     if (receipt.admission == Admission::stored) {
                       ++round_.admitted_artifacts;
                       ++tally_["artifacts"];
                       const std::lock_guard lock(task.mutex);
                       task.artifacts.push_back(runs);
                     } else if (++*runs > 1) {
                       violation("a cleanup ran twice", "it ran for an artifact that was turned away");
                     }
                     return receipt;
                   }});
}

// Mostly the newest, so that the oldest lie long enough to be late.
void Player::store_held(ModelTask& /*task*/) {
  if (held_.size() > 32 || below(8) == 0) {
    std::swap(held_.front(), held_.back());
  }
  const auto held = std::move(held_.back());
  held_.pop_back();
  const bool is_late = held.known_at < floor_of(*held.task, held.inputs);
  const bool is_stored = held.store().admission == Admission::stored;
  if (is_late && is_stored) {
    violation("a late write was stored", held.task->id.name() + " at " + std::to_string(held.known_at));
  }
  ++tally_[is_stored ? "stores" : is_late ? "late writes turned away" : "other stores turned away"];
}

}  // namespace joyride::stress
