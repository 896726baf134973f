#include "actors/runner_desk.hpp"

#include <algorithm>

#include "actors/core.hpp"
#include "actors/runner_dialogue.hpp"

namespace joyride::actors {

std::size_t LineDecisions::add(Decision decision) {
  const std::scoped_lock lock(mutex_);
  decisions_.push_back(std::move(decision));
  return decisions_.size() - 1;
}

void LineDecisions::amend(std::size_t index, const Decision& afterwards) {
  const std::scoped_lock lock(mutex_);
  auto& decision = decisions_.at(index);
  if (decision.type == DecisionType::stale) {
    decision.message.append(". ").append(afterwards.message);
  } else {
    decision = afterwards;
  }
}

std::vector<Decision> LineDecisions::all() const {
  const std::scoped_lock lock(mutex_);
  return decisions_;
}

std::string RunnerDesk::socket_path(Core& core) {
  const std::scoped_lock lock(mutex_);
  if (closed_) {
    throw Error("the engine has shut down");
  }
  if (!socket_) {
    socket_ = std::make_unique<RunnerSocket>(
        *core.pool(),
        [owner = core.weak_from_this(), environment = workspace::process_environment()](const auto& client) {
          const workspace::PinnedEnvironment pin(environment);
          if (const auto alive = owner.lock()) {
            answer_runner(*alive, client);
          }
        });
  }
  return socket_->path();
}

void RunnerDesk::close() {
  const std::scoped_lock lock(mutex_);
  closed_ = true;
  socket_ = nullptr;
  router_ = nullptr;
}

std::string RunnerDesk::expect_line(RunnerClient client) {
  const std::scoped_lock lock(mutex_);
  return lines_.emplace("e" + std::to_string(++lines_named_), std::move(client)).first->first;
}

void RunnerDesk::forget_line(const std::string& line) {
  const std::scoped_lock lock(mutex_);
  lines_.erase(line);
}

void RunnerDesk::route_sessions(SessionRouter router) {
  const std::scoped_lock lock(mutex_);
  router_ = std::move(router);
}

std::optional<RunnerClient> RunnerDesk::client_for(const policy::RunRequest& request) {
  std::unique_lock lock(mutex_);
  if (const auto line = lines_.find(request.line); line != lines_.end()) {
    return line->second;
  }
  const auto router = router_;
  lock.unlock();
  auto task = router ? router(request) : std::nullopt;
  return task ? std::optional(RunnerClient{std::move(*task)}) : std::nullopt;
}

bool RunnerDesk::is_repeat(const policy::RunRequest& request) {
  constexpr std::size_t most_recent = 256;
  const auto command = policy::digest_of(request.line, request.argv, request.cwd);
  const std::scoped_lock lock(mutex_);
  if (std::ranges::count(recent_, command) > 0) {
    return !request.line.empty();
  }
  recent_.push_front(command);
  recent_.resize(std::min(recent_.size(), most_recent));
  return false;
}

void RunnerDesk::note_fstat_site(policy::FstatSite site) {
  const std::scoped_lock lock(mutex_);
  fstat_site_ = site;
}

std::optional<policy::FstatSite> RunnerDesk::fstat_site() {
  const std::scoped_lock lock(mutex_);
  return fstat_site_;
}

}  // namespace joyride::actors
