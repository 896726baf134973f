#pragma once

#include <deque>
#include <map>
#include <mutex>

#include "actors/runner_socket.hpp"
#include "joyride/decision.hpp"
#include "joyride/task.hpp"
#include "policy/runner_messages.hpp"

namespace joyride::actors {

class Core;

/// Collects the decisions about the commands of one line. Any thread may add to it.
class LineDecisions {
 public:
  std::size_t add(Decision decision);
  /// Says why the run that followed the decision cannot be reused.
  void amend(std::size_t index, const Decision& afterwards);
  std::vector<Decision> all() const;

 private:
  mutable std::mutex mutex_;
  std::vector<Decision> decisions_;
};

/// On whose behalf a joyride-sh asks.
struct RunnerClient {
  TaskId task;
  std::shared_ptr<LineDecisions> decisions = std::make_shared<LineDecisions>();
};

/// Tells which task each joyride-sh belongs to. Its lock guards only that: all cache state is with the actors.
class RunnerDesk {
 public:
  /// Gives the task for a client that no `execute` has started. Nothing if it is to get no answers.
  using SessionRouter = std::function<std::optional<TaskId>(const policy::RunRequest&)>;

  /// Opens the socket at the first call. Throws Error if that fails.
  std::string socket_path(Core& core);
  void close();

  /// Returns the name under which the line's commands will ask, until it is forgotten.
  std::string expect_line(RunnerClient client);
  void forget_line(const std::string& line);
  void route_sessions(SessionRouter router);

  std::optional<RunnerClient> client_for(const policy::RunRequest& request);
  /// Whether the same line has asked about the same command before.
  bool is_repeat(const policy::RunRequest& request);

  /// What one trace has found out about the C library makes all later ones cheaper.
  void note_fstat_site(policy::FstatSite site);
  std::optional<policy::FstatSite> fstat_site();

 private:
  std::mutex mutex_;
  std::unique_ptr<RunnerSocket> socket_;
  bool closed_ = false;
  std::uint64_t lines_named_ = 0;
  std::map<std::string, RunnerClient> lines_;
  SessionRouter router_;
  std::deque<policy::Digest> recent_;
  std::optional<policy::FstatSite> fstat_site_;
};

}  // namespace joyride::actors
