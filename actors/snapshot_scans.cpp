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
  if (auto roots = view_.workspaces().roots(); std::ranges::count(roots, mark.root) == 0) {
    // The first search of a workspace has to walk in any case. Setting the watches meanwhile would only slow it.
    message.until_returned = on_release([root = mark.root, context = context_.shared_from_this()] {
      context->to_snapshot(RetainWorkspace{root});
      context->to_snapshot(ReleaseWorkspace{root});
    });
    message.watch = search::Watch::coming;
    message.open_workspaces = std::move(roots);
    return context_.to_scanner(std::move(message));
  }
  view_.when_current(mark.root, mark, [this, message, mark](const std::optional<policy::Cause>& obstacle) mutable {
    const auto coverage = obstacle ? view_.workspaces().coverage(mark.root, mark) : workspace::Coverage{};
    message.watch = !obstacle           ? search::Watch::current
                    : coverage.obstacle ? search::Watch::none
                                        : search::Watch::coming;
    message.open_workspaces = view_.workspaces().roots();
    context_.to_scanner(std::move(message));
  });
}

void Snapshot::handle(FillScanStatus& message) {
  view_.when_current(message.workspace, searchable_files(message.workspace),
                     [this, message](const std::optional<policy::Cause>& obstacle) {
                       context_.to_scanner(FillScanStatus{message.workspace, message.reply, !obstacle});
                     });
}

}  // namespace joyride::actors
