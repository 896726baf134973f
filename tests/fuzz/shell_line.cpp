#include "policy/shell_line.hpp"

#include <array>
#include <filesystem>
#include <set>

#include "policy/line_rewriter.hpp"
#include "policy/word_list.hpp"
#include "tests/fuzz/targets.hpp"
#include "tests/support/sandbox.hpp"
#include "workspace/child_process.hpp"

namespace joyride::fuzz {
namespace {

// Bash really runs these lines, so nothing here may lead out of the sandbox: no slash, no `..`, no variable that holds
// a path, no `cd` of the line's own choosing, no `eval` that could recur and no loop without an end.
// clang-format off
constexpr auto shell_pieces = std::to_array<std::string_view>({
    "a", "b", "a ", "b ", " a", " ", " ", "\t", "\n", "\r", "é", "-a", "1", "2", ",", "=", "V=", "V+=", "#",
    "'", "\"", "\\", "\\\n", "' '", "\"a b\"", "$'", "$\"", "`",
    "$", "$V", "$?", "${V", "${V-", "$(", "$((", "$[", "<(", "$LINENO ",
    "*", "?", "[", "]", "{", "}", "{1..2}", "~ ", "~:",
    ";", "; ", "&&", "||", "|", "|&", "&", "(", ")", "{ ", "; }", "!", "! ",
    "<", ">", ">>", ">&", "2>&1", "<<", "<<-", "<<<", "<<a\n", "\na\n",
    "if ", "; then ", "; else ", "; fi", "for V in 1 2; do ", "while false; do ", "; done",
    "case a in ", ";; esac", "[[ ", " ]]", "cd sub;", "source lib;",
});
// clang-format on

constexpr policy::WordList kept_builtins{"alias cd eval false printf return shift source typeset"};

/// No program is on the PATH, so every command ends up here, and is only written down.
constexpr std::string_view stand_in = R"sh(
FUNCNEST=4
command_not_found_handle() {
  if [[ $1 == runner ]]; then
    while [[ $1 != --run ]]; do shift; done
    shift
  fi
  entry=
  for word in "V=$V" "$PWD" "$@"; do entry+=${word//$'\n'/NEWLINE}$'\x1f'; done
  printf '%s\n' "$entry" >>"$LOG"
  [[ $1 != b ]]
}
)sh";

struct Effects {
  int exit_code;
  /// In no order, since the commands of a pipeline run side by side.
  std::multiset<std::string> lines{};

  bool operator==(const Effects&) const = default;

  void add(std::string_view label, std::string_view text) {
    while (!text.empty()) {
      lines.insert(std::string(label).append(take_until(text, '\n')));
    }
  }
};

std::ostream& operator<<(std::ostream& out, const Effects& effects) {
  for (const auto& line : effects.lines) {
    out << "  " << line << '\n';
  }
  return out << "  exit code " << effects.exit_code;
}

class HarmlessBash {
 public:
  HarmlessBash() {
    std::string prelude = std::string(stand_in) + "enable -n";
    const auto builtins = box_.sh("compgen -b");
    for (std::string_view rest = builtins; !rest.empty();) {
      if (const auto name = take_until(rest, '\n'); !kept_builtins.contains(name)) {
        prelude.append(" ").append(name);
      }
    }
    box_.write("../prelude", prelude);
    box_.write("../outside/bin/lib", R"(b() { printf 'the function b\n' >>"$LOG"; })");
  }

  Effects run(const std::string& line) const {
    std::filesystem::remove_all(box_.root());
    box_.write("sub/ab", "");
    box_.write("../log", "");
    const auto output =
        workspace::collect_output({{"/bin/bash", "--norc", "-c", "--", line, "shell"},
                                   box_.root(),
                                   {"PATH=" + box_.path("../outside/bin"), "HOME=home",
                                    "BASH_ENV=" + box_.path("../prelude"), "LOG=" + box_.path("../log")}},
                                  {});
    Effects effects{output.exit_code};
    effects.add("ran ", workspace::read_file(box_.path("../log")).value());
    effects.add("out ", output.out);
    effects.add("err ", output.err);
    for (const auto& file : std::filesystem::recursive_directory_iterator(box_.root())) {
      effects.add("file ", file.path().native());
    }
    return effects;
  }

  void require_same_effects(const std::string& typed, const std::string& ours) const {
    // A line can race with itself, as `a * | a >b` does, but not every time.
    for (int tries_left = 5;; --tries_left) {
      const auto expected = run(typed);
      const auto actual = run(ours);
      // One that uses `$$` differs even from itself.
      if (expected == actual || expected != run(typed)) {
        return;
      }
      require(tries_left > 0, typed, expected, ours, actual);
    }
  }

 private:
  testing::Sandbox box_;
};

std::string quoted_line(const std::vector<std::string>& words) {
  std::string line;
  for (const auto& word : words) {
    line += policy::shell_quote(word) + ' ';
  }
  return line;
}

}  // namespace

void try_shell_line(std::string_view input) {
  static const HarmlessBash bash;
  const auto line = spell(input, shell_pieces);
  if (const auto words = policy::plain_words(line)) {
    return bash.require_same_effects(line, quoted_line(*words));
  }
  const auto typed = input.size() % 4 == 0 ? "eval " + policy::shell_quote(line) : line;
  const auto is_stand_in = [](std::span<const std::string> argv) { return argv[0] == "a" || argv[0] == "b"; };
  if (const auto rewritten = policy::rewrite_line(typed, {"runner", is_stand_in}); rewritten != typed) {
    bash.require_same_effects(typed, rewritten);
  }
}

}  // namespace joyride::fuzz
