// How the snapshot actor passes searches on: behind the changes that came before them.
#include <algorithm>

#include "actors/snapshot.hpp"

namespace joyride::actors {
namespace {

policy::FeedMark searchable_files(const std::string& workspace) {
  return {workspace, {policy::Input::workspace_files}};
}

}  // namespace

void Snapshot::handle(BorrowScan& message) {
  const auto mark = searchable_files(message.workspace);
  const LiveView::Proceed pass_on = [this, message, mark](const std::optional<policy::Cause>& obstacle) mutable {
    const auto coverage = obstacle ? view_.workspaces().coverage(mark.root, mark) : workspace::Coverage{};
    message.watch = !obstacle           ? search::Watch::current
                    : coverage.obstacle ? search::Watch::none
                                        : search::Watch::coming;
    message.open_workspaces = view_.workspaces().roots();
    context_.to_scanner(std::move(message));
  };
  if (std::ranges::count(view_.workspaces().roots(), mark.root) > 0) {
    return view_.when_current(mark.root, mark, pass_on);
  }
  // The first search of a workspace has to walk in any case, so it does not wait for the watches.
  view_.when_current(mark.root, mark, [](const auto&) {});
  pass_on(policy::Cause{Reason::unwatched});
}

void Snapshot::handle(FillScanStatus& message) {
  view_.when_current(message.workspace, searchable_files(message.workspace),
                     [this, message](const std::optional<policy::Cause>& obstacle) {
                       context_.to_scanner(FillScanStatus{message.workspace, message.reply, !obstacle});
                     });
}

}  // namespace joyride::actors
