#include "policy/classifier.hpp"

#include "policy/line_rewriter.hpp"
#include "policy/shell_line.hpp"
#include "tests/fuzz/targets.hpp"

namespace joyride::fuzz {

/// Any bytes at all, as a command line that is read and never run.
void try_classifier(std::string_view input) {
  const auto quoted = policy::plain_words(policy::shell_quote(input));
  require(input.find('\0') != std::string_view::npos || quoted == std::vector{std::string(input)}, "misquoted", input);
  policy::classify_line(input, {});
  policy::rewrite_line(input, {"runner", [](std::span<const std::string> argv) {
                                 policy::classify(argv, {});
                                 return true;
                               }});
}

}  // namespace joyride::fuzz
