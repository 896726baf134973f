#pragma once

#include <deque>

#include "actors/context.hpp"

namespace joyride::actors {

class Journal {
 public:
  using Messages = ToJournal;

  explicit Journal(Context& context) : context_(context) {}

  void handle(Record& message);
  void handle(Fault& message);
  void handle(FillReport& message);
  void recover() {}

 private:
  Context& context_;
  std::deque<LogEntry> log_;
  std::deque<HitAudit> recent_hits_;
  std::map<Reason, std::uint64_t> reason_counts_;
  std::uint64_t lookups_ = 0;
  std::uint64_t hits_ = 0;
  Duration time_saved_{};
  Duration time_spent_{};
  std::optional<std::string> last_failure_;
};

}  // namespace joyride::actors
