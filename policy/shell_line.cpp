#include "policy/shell_line.hpp"

#include <algorithm>
#include <array>

#include "policy/word_list.hpp"

namespace joyride::policy {
namespace {

using TokenKind = ShellToken::Kind;

constexpr std::string_view digits = "0123456789";
constexpr std::string_view name_characters = "0123456789_abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
constexpr WordList shell_keywords{
    "! [[ ]] { } case coproc do done elif else esac fi for function if in select then time until while"};

// Longer operators come before their prefixes.
constexpr auto redirection_operators =
    std::to_array<std::string_view>({"&>>", "&>", "<<<", "<<-", "<<", "<&", "<>", "<", ">>", ">&", ">|", ">"});
constexpr auto control_operators =
    std::to_array<std::string_view>({";;&", ";;", ";&", ";", "&&", "&", "||", "|&", "|", "((", "(", ")", "\n"});

/// Each read_ function consumes one construct from `rest_`, and returns false if that is malformed.
class Tokeniser {
 public:
  explicit Tokeniser(std::string_view line) : rest_(line) {}

  /// Reads to the end of the line or, in a substitution, past its closing bracket.
  bool read_tokens(std::vector<ShellToken>& tokens, bool in_substitution) {
    int depth = 0;
    while (skip_blanks(), !rest_.empty()) {
      auto token = read_operator();
      if (!token && !read_word(token.emplace(ShellToken{TokenKind::word}))) {
        return false;
      }
      // An arithmetic `<<` is no here-document, and a pattern's `)` closes nothing.
      if (token->is("((") || (in_substitution && token->is("case"))) {
        return false;
      }
      depth += token->is("(") ? 1 : token->is(")") ? -1 : 0;
      if (in_substitution && depth < 0) {
        return true;
      }
      if (!tokens.empty() && tokens.back().kind == TokenKind::redirection) {
        note_here_document(tokens.back(), *token);
      }
      if (token->is("\n") && !skip_here_documents()) {
        return false;
      }
      tokens.push_back(std::move(*token));
    }
    return !in_substitution && here_documents_.empty();
  }

 private:
  struct HereDocument {
    std::string end;
    bool strips_tabs;
  };

  std::string_view take(std::size_t size) {
    const auto taken = rest_.substr(0, size);
    rest_.remove_prefix(taken.size());
    return taken;
  }

  bool skip(std::string_view prefix) { return rest_.starts_with(prefix) && !take(prefix.size()).empty(); }

  std::string_view since(const char* start) const { return {start, rest_.data()}; }

  bool at_process_substitution() const { return rest_.starts_with("<(") || rest_.starts_with(">("); }

  void skip_blanks() {
    while (skip(" ") || skip("\t") || skip("\\\n")) {
    }
    if (rest_.starts_with('#')) {
      take(rest_.find('\n'));
    }
  }

  void note_here_document(const ShellToken& redirection, const ShellToken& target) {
    const auto spelling = redirection.source.substr(redirection.source.find_first_not_of(digits));
    if (spelling == "<<" || spelling == "<<-") {
      here_documents_.push_back({target.text, spelling == "<<-"});
    }
  }

  bool skip_here_documents() {
    for (const auto& document : here_documents_) {
      std::string_view line;
      do {
        if (rest_.empty()) {
          return false;
        }
        while (document.strips_tabs && skip("\t")) {
        }
        const bool may_continue = line.ends_with('\\');
        line = take(rest_.find('\n'));
        skip("\n");
        if (may_continue && line == document.end) {
          return false;
        }
      } while (line != document.end);
    }
    here_documents_.clear();
    return true;
  }

  std::optional<ShellToken> read_operator() {
    if (at_process_substitution()) {
      return std::nullopt;
    }
    const auto descriptor = std::min(rest_.find_first_not_of(digits), rest_.size());
    for (const auto spelling : redirection_operators) {
      if (rest_.substr(descriptor).starts_with(spelling) && (descriptor == 0 || spelling[0] != '&')) {
        return ShellToken{TokenKind::redirection, take(descriptor + spelling.size())};
      }
    }
    for (const auto spelling : control_operators) {
      if (rest_.starts_with(spelling)) {
        return ShellToken{TokenKind::control, take(spelling.size())};
      }
    }
    return std::nullopt;
  }

  bool read_word(ShellToken& word) {
    constexpr std::string_view word_ends = " \t\n;&|()<>";
    const char* start = rest_.data();
    std::string unquoted;
    while (!rest_.empty() && (word_ends.find(rest_[0]) == std::string_view::npos || at_process_substitution())) {
      if (!read_word_part(word, unquoted)) {
        return false;
      }
    }
    word.source = since(start);
    word.literal = word.literal && !expands(word.source, unquoted);
    return !leaves_subscript_open(unquoted);
  }

  /// At the start of a command, bash reads `name[` on to its `]`, through blanks and operators.
  static bool leaves_subscript_open(std::string_view unquoted) {
    const auto name_end = unquoted.find_first_not_of(name_characters);
    return name_end > 0 && name_end == unquoted.find('[') &&
           std::ranges::count(unquoted, '[') > std::ranges::count(unquoted, ']');
  }

  /// Whether the word is a glob, or holds a tilde or brace expansion.
  static bool expands(std::string_view source, std::string_view unquoted) {
    const auto has = [&](std::string_view part) { return unquoted.find(part) != std::string_view::npos; };
    return has("*") || has("?") || (has("[") && has("]")) || source.starts_with('~') ||
           (is_assignment(source) && (has("=~") || has(":~"))) || (has("{") && has("}") && (has(",") || has("..")));
  }

  bool read_word_part(ShellToken& word, std::string& unquoted) {
    if (skip("\\\n")) {
      return true;
    }
    if (rest_.size() > 1 && skip("\\")) {
      word.text += take(1);
      return true;
    }
    if (skip("'")) {
      word.text += take(rest_.find('\''));
      return skip("'");
    }
    if (skip("\"")) {
      return read_double_quoted(word);
    }
    if (rest_[0] == '$' || rest_[0] == '`' || at_process_substitution()) {
      return read_expansion(word, false);
    }
    unquoted += rest_[0];
    word.text += take(1);
    return true;
  }

  bool read_double_quoted(ShellToken& word) {
    while (!rest_.empty() && rest_[0] != '"') {
      if (rest_[0] == '$' || rest_[0] == '`') {
        if (!read_expansion(word, true)) {
          return false;
        }
      } else if (!skip("\\\n")) {
        if (rest_[0] == '\\' && rest_.find_first_of("$`\"\\", 1) == 1) {
          take(1);
        }
        word.text += take(1);
      }
    }
    return skip("\"");
  }

  bool read_expansion(ShellToken& word, bool quoted) {
    const char* start = rest_.data();
    bool closed = true;
    if (skip("$((")) {
      closed = read_nested('(', ')') && skip(")");
    } else if (skip("$(") || skip("<(") || skip(">(")) {
      std::vector<ShellToken> inner;
      closed = read_tokens(inner, true);
    } else if (skip("${")) {
      closed = read_nested('{', '}');
    } else if (skip("$[")) {
      closed = read_nested('[', ']');
    } else if (skip("`") || (!quoted && skip("$'"))) {
      closed = read_escaped_until(since(start).back());
    } else if (!skip("$$")) {
      take(1);
    }
    word.text += since(start);
    word.literal = false;
    return closed;
  }

  bool read_escaped_until(char quote) {
    while (!rest_.empty() && rest_[0] != quote) {
      take(rest_[0] == '\\' ? 2 : 1);
    }
    return !take(1).empty();
  }

  bool read_nested(char open, char close) {
    ShellToken inner{TokenKind::word};
    std::string unquoted;
    for (int depth = 1; !rest_.empty();) {
      depth += rest_[0] == open ? 1 : rest_[0] == close ? -1 : 0;
      if (!read_word_part(inner, unquoted)) {
        return false;
      }
      if (depth == 0) {
        return true;
      }
    }
    return false;
  }

  std::string_view rest_;
  std::vector<HereDocument> here_documents_;
};

}  // namespace

std::optional<std::vector<ShellToken>> tokenise(std::string_view line) {
  // Substitutions are read by recursion, so their number bounds the stack.
  constexpr std::ptrdiff_t most_brackets = 1000;
  const auto brackets = std::ranges::count_if(line, [](char c) { return c == '(' || c == '{' || c == '['; });
  std::vector<ShellToken> tokens;
  if (brackets > most_brackets || line.find('\0') != std::string_view::npos ||
      !Tokeniser(line).read_tokens(tokens, false)) {
    return std::nullopt;
  }
  return tokens;
}

bool is_assignment(std::string_view word) {
  const auto name_end = word.find_first_not_of(name_characters);
  if (name_end == 0 || name_end == std::string_view::npos || word.find_first_of(digits) == 0) {
    return false;
  }
  return word[name_end] == '=' || word.substr(name_end).starts_with("+=");
}

std::optional<std::vector<std::string>> plain_words(std::string_view line) {
  auto tokens = tokenise(line);
  if (!tokens) {
    return std::nullopt;
  }
  std::vector<std::string> words;
  bool line_ended = false;
  for (auto& token : *tokens) {
    if (token.is("\n")) {
      line_ended = !words.empty();
      continue;
    }
    const bool special_start = words.empty() && (is_assignment(token.source) || shell_keywords.contains(token.source));
    if (line_ended || token.kind != TokenKind::word || !token.literal || special_start) {
      return std::nullopt;
    }
    words.push_back(std::move(token.text));
  }
  return words;
}

std::string shell_quote(std::string_view word) {
  std::string quoted = "'";
  for (const char character : word) {
    quoted += character == '\'' ? std::string_view("'\\''") : std::string_view(&character, 1);
  }
  return quoted + "'";
}

}  // namespace joyride::policy
