#include "policy/excerpt.hpp"

#include <re2/re2.h>

#include <span>

#include "joyride/error.hpp"
#include "policy/colour_codes.hpp"
#include "policy/words.hpp"

namespace joyride::policy {

void take_excerpt(const CommandOutput& output, const OutputQuery& query, PastRun& run) {
  std::vector<std::string_view> lines;
  for (const std::string_view stream : {std::string_view(output.out), std::string_view(output.err)}) {
    const auto pieces = split(stream, '\n');
    lines.insert(lines.end(), pieces.begin(), pieces.end() - (pieces.back().empty() ? 1 : 0));
  }
  run.total_lines = lines.size();
  if (query.excerpt == Excerpt::matches) {
    const RE2 pattern(query.pattern, RE2::Quiet);
    if (!pattern.ok()) {
      throw Error("the pattern is malformed: " + pattern.error());
    }
    std::erase_if(lines,
                  [&](std::string_view line) { return !RE2::PartialMatch(without_colour_codes(line), pattern); });
  }
  const auto count = std::min(query.lines, lines.size());
  run.truncated = count < lines.size();
  for (const auto line :
       query.excerpt == Excerpt::tail ? std::span(lines).last(count) : std::span(lines).first(count)) {
    run.text.append(line).append("\n");
  }
}

}  // namespace joyride::policy
