#include "policy/line_rewriter.hpp"

#include <algorithm>
#include <optional>
#include <vector>

#include "policy/shell_commands.hpp"
#include "policy/word_list.hpp"

namespace joyride::policy {
namespace {

/// Commands that the shell answers itself, although a program of the same name may exist.
constexpr WordList shell_builtins{": [ cd command echo exec false kill printf pwd test true type"};
constexpr WordList lookup_changers{"alias enable hash"};
constexpr WordList line_revealers{"BASH_COMMAND BASH_EXECUTION_STRING BASH_ALIASES BASH_CMDS EXECIGNORE xtrace"};
/// A guard repeats the command's text, and runs a test before it.
constexpr WordList unguardable_parts{"$? ${? $_ ${_ PIPESTATUS pipestatus << \n"};

bool mentions(std::string_view text, WordList parts) {
  return !parts.find([&](std::string_view part) { return text.find(part) != std::string_view::npos; }).empty();
}

bool redirects_stdout(std::string_view command) {
  for (auto at = command.find('>'); at != std::string_view::npos; at = command.find('>', at + 1)) {
    if (!command.substr(0, at).ends_with(" 2")) {
      return true;
    }
  }
  return false;
}

bool would_show_the_runner(const SimpleCommand& command) {
  const auto echoes = [](const ShellToken& word) {
    return !word.literal || word.text == "verbose" ||
           (word.text.starts_with('-') && word.text.find_first_of("xvkr") != std::string::npos);
  };
  const auto& name = command.words[0].text;
  const auto has = [&](std::string_view word) {
    return std::ranges::count(command.words, word, &ShellToken::text) > 0;
  };
  // The runner cannot see a PATH that is not exported.
  const bool hides_path = has("PATH") && (name == "unset" || (name == "export" && has("-n")) || has("+x"));
  return lookup_changers.contains(name) || (name == "set" && std::ranges::any_of(command.words, echoes)) ||
         hides_path || (name == "trap" && has("ERR"));
}

/// Whether the line has the same command again, with no change of folder in between.
bool is_repeated(std::span<const SimpleCommand> commands, std::size_t index) {
  const auto moves = [&](std::size_t at) { return WordList{"cd pushd popd"}.contains(commands[at].words[0].text); };
  auto first = index;
  while (first > 0 && !moves(first - 1)) {
    --first;
  }
  for (auto other = first; other < commands.size() && !moves(other); ++other) {
    if (other != index &&
        std::ranges::equal(commands[other].words, commands[index].words, {}, &ShellToken::text, &ShellToken::text)) {
      return true;
    }
  }
  return false;
}

class Rewriter {
 public:
  explicit Rewriter(const RewritePlan& plan) : plan_(plan), may_have_functions_(plan.may_have_functions) {}

  std::optional<std::string> rewrite(std::string_view line, bool in_loop) {
    const auto commands = simple_commands(line);
    if (!commands || mentions(line, line_revealers) || std::ranges::any_of(*commands, would_show_the_runner)) {
      return std::nullopt;
    }
    // In a loop, a later command also comes before an earlier one.
    may_have_functions_ |= std::ranges::any_of(*commands, [](auto& one) { return one.in_loop && runs_script(one); });
    std::string rewritten;
    const char* copied = line.data();
    for (std::size_t index = 0; index < commands->size(); ++index) {
      const auto& command = (*commands)[index];
      rewritten.append(copied, command.source.data());
      copied = command.source.end();
      const bool repeats = in_loop || command.in_loop;
      const bool feeds_pipe = index + 1 < commands->size() && (*commands)[index + 1].reads_pipe;
      if (runs_script(command)) {
        rewritten += rewrite_script(command, repeats);
      } else if (is_wanted(command)) {
        rewritten += with_runner(command, repeats || is_repeated(*commands, index), feeds_pipe);
      } else {
        rewritten += command.source;
      }
    }
    return rewritten.append(copied, line.end());
  }

 private:
  static bool runs_script(const SimpleCommand& command) {
    const auto& name = command.words[0];
    const bool looks_up = command.words.size() > 1 && WordList{"-v -V"}.contains(command.words[1].text);
    return WordList{"source . eval builtin trap"}.contains(name.text) || (name.text == "command" && !looks_up) ||
           (!name.literal && name.text.find('/') == std::string::npos);
  }

  bool is_wanted(const SimpleCommand& command) const {
    return !command.reads_pipe && !shell_builtins.contains(command.words[0].text) && plan_.wants(command.texts());
  }

  /// Rewrites the text of a literal `eval`. Any other script is out of sight, and may define functions.
  std::string rewrite_script(const SimpleCommand& command, bool in_loop) {
    const auto arguments = std::span(command.words).subspan(1);
    std::optional<std::string> rewritten;
    if (command.words[0].is("eval") && !arguments.empty() && !command.reads_pipe) {
      const std::string_view typed(arguments.front().source.begin(), arguments.back().source.end());
      // The quoted first word keeps an argument from being taken for a keyword or an assignment.
      if (const auto words = plain_words("'' " + std::string(typed))) {
        std::string script;
        for (const auto& word : std::span(*words).subspan(1)) {
          script.append(script.empty() ? "" : " ").append(word);
        }
        rewritten = rewrite(script, in_loop);
        if (rewritten && *rewritten != script) {
          return replace(command.source, typed, shell_quote(*rewritten));
        }
      }
    }
    may_have_functions_ |= !rewritten;
    return std::string(command.source);
  }

  std::string with_runner(const SimpleCommand& command, bool repeats, bool feeds_pipe) const {
    const auto& program = command.words[0];
    const auto runner = plan_.runner + (repeats ? " --repeated" : "") + R"( --at "$0" "${LINENO-}" --run )";
    auto wrapped = replace(command.source, program.source.substr(0, 0), runner);
    if (!may_have_functions_ || program.text.find('/') != std::string::npos) {
      return wrapped;
    }
    std::string plain(command.source);
    // Zsh sends such output to the pipe as well, unless a guard stands between the two. And it times no guard.
    if ((command.is_timed && !plan_.is_for_bash) || mentions(plain, unguardable_parts) || plain.ends_with('\\') ||
        (feeds_pipe && redirects_stdout(plain))) {
      return plain;
    }
    const auto name = shell_quote(program.text);
    return "if { typeset -f " + name + " || alias " + name + "; } >/dev/null 2>&1; then " + plain + "; else " +
           wrapped + "; fi";
  }

  /// `part` lies within `text`.
  static std::string replace(std::string_view text, std::string_view part, std::string_view replacement) {
    return std::string(text).replace(part.data() - text.data(), part.size(), replacement);
  }

  const RewritePlan& plan_;
  bool may_have_functions_;
};

}  // namespace

std::string rewrite_line(std::string_view line, const RewritePlan& plan) {
  return Rewriter(plan).rewrite(line, false).value_or(std::string(line));
}

}  // namespace joyride::policy
