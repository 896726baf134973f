#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// Splits a shell line into words and operators. It only finds where they are: the shell alone says what they do.
namespace joyride::policy {

struct ShellToken {
  enum class Kind : std::uint8_t {
    word,
    control,      ///< `;`, `&&`, `|`, a bracket, a line end and their like
    redirection,  ///< the operator with its descriptor; its target is the next word
  };

  Kind kind;
  std::string_view source;  ///< the token as typed, within the line
  std::string text{};       ///< without quotes; expansions stay as typed
  bool literal = true;      ///< the shell passes `text` on as it is

  /// Whether this was typed as exactly `spelling`, as keywords and operators must be.
  bool is(std::string_view spelling) const { return source == spelling; }
};

/// Comments and the bodies of here-documents give no tokens. Nothing if a quote or bracket is left open, or if the
/// line has a form whose end only a full parser could find.
std::optional<std::vector<ShellToken>> tokenise(std::string_view line);

/// Whether the word has the form NAME=VALUE.
bool is_assignment(std::string_view word);

/// The argv, if and only if the line is a single simple command of literal words. Empty for a blank line.
std::optional<std::vector<std::string>> plain_words(std::string_view line);

/// The word in a form that the shell reads back unchanged.
std::string shell_quote(std::string_view word);

}  // namespace joyride::policy
