#include "hosts/json/method.hpp"

namespace joyride::hosts {
namespace {

void report_decisions(const Call& call) {
  call.answer(call.engine.report(), [limit = call.params.optional<std::uint64_t>("limit")](Report report) {
    auto& log = report.log;
    log.erase(log.begin(), log.end() - static_cast<long>(std::min(limit.value_or(log.size()), log.size())));
    return Json{{"decisions", encode(log)}};
  });
}

}  // namespace

std::span<const Method> report_methods() {
  static constexpr auto methods = std::to_array<Method>({
      {"report.health", "", [](const Call& call) { call.answer(call.engine.report(), encode_health); }},
      {"report.decisions", "limit", report_decisions},
      {"report.diagnostics", "", [](const Call& call) { call.answer(call.engine.report()); }},
      {"report.bug", "",
       [](const Call& call) {
         call.answer(call.engine.report(), [](Report report) { return encode(bug_snapshot(std::move(report))); });
       }},
  });
  return methods;
}

}  // namespace joyride::hosts
