#include "hosts/replay/transcript.hpp"

#include <algorithm>
#include <iomanip>
#include <sstream>

#include "hosts/json/report_text.hpp"
#include "hosts/json/result_codec.hpp"

namespace joyride::hosts {
namespace {

std::string in_milliseconds(Duration time) {
  std::ostringstream text;
  text << std::fixed << std::setprecision(time < std::chrono::milliseconds(10) ? 2 : 0) << milliseconds(time) << " ms";
  return text.str();
}

std::string row(std::string_view verdict, std::string subject, std::string_view time = "", std::string_view why = "") {
  constexpr std::size_t subject_width = 44;
  std::ranges::replace_if(
      subject, [](unsigned char byte) { return byte < ' '; }, ' ');
  if (subject.size() > subject_width) {
    // Not inside a character.
    auto end = subject_width - 3;
    while (end > 0 && (subject[end] & 0xc0) == 0x80) {
      --end;
    }
    subject.replace(end, std::string::npos, "...");
  }
  std::ostringstream text;
  text << "  " << std::left << std::setw(9) << verdict << std::setw(time.empty() ? 0 : subject_width) << subject;
  if (!time.empty()) {
    text << std::right << std::setw(10) << time << (why.empty() ? "" : "  ") << why;
  }
  return text.str() + '\n';
}

std::string subject_of(const RequestStep& step) {
  const auto text = [&](const char* field) {
    return step.params.contains(field) && step.params[field].is_string() ? step.params[field].get<std::string>() : "";
  };
  const auto task = text("task").empty() ? "" : "[" + text("task") + "] ";
  return task + (step.method == "command.execute" ? "" : step.method + " ") + text("command") + text("pattern") +
         text("query") + text("name");
}

std::string verdict_of(const RequestStep& step, const Json& decision) {
  if (decision.contains("admission")) {
    return decision["admission"] == "diagnosticOnly" ? "kept" : decision["admission"].get<std::string>();
  }
  const bool does_work = step.method == "command.execute" || step.method == "search.grep";
  if (decision.value("canReuse", false)) {
    return does_work ? "SKIPPED" : "HIT";
  }
  return does_work ? "ran" : decision.contains("type") ? "miss" : "";
}

}  // namespace

Json decisions_in(const Json& result) {
  if (result.contains("exitCode") && result.contains("decisions")) {
    return result["decisions"];
  }
  if (result.contains("decision")) {
    return Json::array({result["decision"]});
  }
  return result.contains("reasonCode") ? Json::array({result}) : Json::array();
}

void Transcript::write(const Json& json, const std::string& text) {
  const std::lock_guard lock(mutex_);
  out_ << (json_ ? to_line(json) + '\n' : text) << std::flush;
}

void Transcript::say(std::size_t line, const std::string& text) {
  write({{"line", line}, {"say", text}}, "\n" + text + "\n");
}

void Transcript::outside_change(std::size_t line, std::string_view verb, const std::string& what) {
  write({{"line", line}, {verb, what}}, row(verb, what));
}

void Transcript::request(std::size_t line, const RequestStep& step, const Json& result, Duration took) {
  std::string text;
  for (const auto& decision : decisions_in(result)) {
    const auto why = reason_text(decision);
    text += text.empty() ? row(verdict_of(step, decision), subject_of(step), in_milliseconds(took), why)
                         : row(verdict_of(step, decision), "  and within it", " ", why);
  }
  if (text.empty()) {
    text = row("", subject_of(step), in_milliseconds(took), result.value("line", ""));
  }
  write({{"line", line}, {"method", step.method}, {"tookMs", milliseconds(took)}, {"result", result}}, text);
}

void Transcript::failure(std::size_t line, const std::string& message) {
  write({{"line", line}, {"failure", message}}, "  FAILED   " + message + "\n");
}

void Transcript::summary(const Report& report, std::optional<std::size_t> hits_checked) {
  auto text = "\n" + std::to_string(report.hits) + " of " + std::to_string(report.lookups) +
              " lookups hit. They saved " + in_milliseconds(report.time_saved) + ", and the cache spent " +
              in_milliseconds(report.time_spent) + ".\n";
  if (hits_checked) {
    text += std::to_string(*hits_checked) + " steps with hits matched the real work.\n";
  }
  write({{"summary", encode_health(report)}, {"hitsChecked", hits_checked.value_or(0)}}, text);
}

}  // namespace joyride::hosts
