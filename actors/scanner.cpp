#include "actors/scanner.hpp"

#include "workspace/process_environment.hpp"

namespace joyride::actors {

search::ScanSettings scan_settings(const Config& config) {
  return search::ScanSettings::from(*workspace::process_environment(), config.budgets.content_index);
}

void Scanner::handle(FilesChanged& message) {
  scans_.note(message.changes);
  keep_up();
}

void Scanner::handle(InvalidateScans& message) {
  for (const auto& path : message.paths) {
    scans_.invalidate(path);
  }
  message.reply->give({});
  keep_up();
}

void Scanner::handle(BorrowScan& message) {
  scans_.keep_only(message.open_workspaces);
  const auto source = std::make_shared<search::ScanSource>(
      scans_.check_out(std::move(message.need), message.workspace, message.watch, context_.now()));
  const auto give_back = [source, held = message.until_returned, context = context_.shared_from_this()] {
    context->to_scanner(ReturnScan{source});
  };
  message.reply->give(SharedScanSource(on_release(give_back), source.get()));
}

void Scanner::handle(ReturnScan& message) {
  scans_.check_in(*message.source);
  keep_up();
}

void Scanner::handle(UpkeepDue& /*message*/) {
  timer_is_set_ = false;
  keep_up();
}

void Scanner::handle(UpkeepDone& message) {
  scans_.finish_upkeep(*message.upkeep, context_.now());
  keep_up();
}

void Scanner::handle(FillScanStatus& message) {
  auto status = scans_.status();
  status.watched = message.watched;
  status.index_ready &= message.watched;
  message.reply->give(std::move(status));
}

void Scanner::keep_up() {
  if (context_.closing().stop_requested()) {
    return;
  }
  const auto now = context_.now();
  if (auto started = scans_.start_upkeep(now)) {
    context_.run_blocking([upkeep = std::make_shared<search::Upkeep>(std::move(*started))](Context& context) {
      upkeep->run(context.closing());
      context.to_scanner(UpkeepDone{upkeep});
    });
  } else if (const auto due = scans_.next_upkeep(); due && !timer_is_set_) {
    context_.after(*due - now, [&context = context_] { context.to_scanner(UpkeepDue{}); });
    timer_is_set_ = true;
  }
}

}  // namespace joyride::actors
