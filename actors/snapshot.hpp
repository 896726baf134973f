#pragma once

#include <limits>

#include "actors/live_view.hpp"
#include "actors/shared_checks.hpp"

namespace joyride::actors {

/// Records the inputs of work that is about to run, and later says whether they are still the same.
class Snapshot {
 public:
  using Messages = ToSnapshot;

  explicit Snapshot(Context& context) : context_(context), view_(context) {}

  void handle(RetainWorkspace& message);
  void handle(ReleaseWorkspace& message) { view_.workspaces().release(message.root); }
  void handle(Validate& message);
  void handle(InputsCaptured& message);
  void handle(Surveyed& message);
  void handle(Verify& message);
  void handle(BorrowScan& message);
  void handle(FillScanStatus& message);
  void handle(FeedHasEvents& /*message*/) { view_.catch_up(); }
  void handle(Walked& message) { view_.finish_walk(std::move(*message.result)); }
  void handle(IndexRead& message) { view_.finish_index(message); }
  void handle(PatienceOver& /*message*/) { view_.retry_waiting(); }
  void handle(StartOver& /*message*/) {
    if (context_.take_lost_job()) {
      view_.start_over();
    }
  }
  void handle(FillReport& message);
  void recover() { view_.start_over(); }

 private:
  /// Gets what broke the proof, if anything did. It may run on a worker.
  using Verdict = std::function<void(Context&, std::optional<policy::Cause>)>;

  struct Inspection {
    std::string workspace;
    std::shared_ptr<const policy::Proof> proof;
    workspace::Scrutiny scrutiny;
    Verdict verdict;
    /// Of the lookup. A store's comes after every check so far.
    std::uint64_t arrival = std::numeric_limits<std::uint64_t>::max();
  };

  void check(Inspection inspection);
  void check_paths(Inspection inspection);

  void start_ticket(SharedQuery query);
  void mark_repository(const InputsCaptured& captured, std::shared_ptr<const workspace::GitSurvey> survey,
                       policy::Tick ordered);
  void order_survey(const InputsCaptured& captured, const workspace::Repository& repository);
  void finish_ticket(const InputsCaptured& captured, const policy::FeedMark& mark, std::vector<std::string> links,
                     std::vector<std::string> nested_worktrees = {});

  Context& context_;
  LiveView view_;
  SharedChecks shared_checks_;
};

}  // namespace joyride::actors
