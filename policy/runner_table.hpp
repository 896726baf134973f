#pragma once

#include <array>

#include "policy/word_list.hpp"

namespace joyride::policy {

/// A program that runs the command that follows its own options.
struct WrapperRow {
  WordList programs;
  WordList subcommands{};  ///< one of these must come first; none is needed if the cell is empty
  WordList valued{};       ///< options whose value is the next word
  int operands = 0;        ///< words of its own that stand before the command
};

struct RunnerRow {
  WordList programs;
  WordList subcommands{};         ///< the first operand must be one of these, unless the cell is empty
  WordList required{};            ///< one of these words must be present, unless the cell is empty
  WordList acting{};              ///< words that make it fix, update, watch, debug or depend on earlier runs
  WordList forcing{};             ///< words that ask for a real run
  WordList valued{};              ///< options before the subcommand whose value is the next word
  bool runs_tasks = false;        ///< its operand names a task of the project, with or without `run` before it
  std::string_view group_ends{};  ///< if set, `-if` is `-i -f`, up to one of these letters, which take a value
  /// The words after the first operand are a script's, so `required` is not among them.
  bool passes_on_arguments = false;
};

// clang-format off
inline constexpr WordList package_manager_options{"--filter -F -C --dir --cwd --prefix -w --workspace workspace"};
inline constexpr WordList node_options{"-r --require --import --loader --env-file --test-reporter"};

inline constexpr auto wrapper_table = std::to_array<WrapperRow>({
    {.programs{"timeout"}, .valued{"-k -s --kill-after --signal"}, .operands = 1},
    {.programs{"env"}, .valued{"-u -C --unset --chdir"}},
    {.programs{"nice"}, .valued{"-n"}},
    {.programs{"corepack"}},
    {.programs{"npx bunx pnpx"}, .valued{"-p --package -w --workspace"}},
    {.programs{"npm pnpm yarn bun"}, .subcommands{"exec x"}, .valued = package_manager_options},
    {.programs{"uv poetry pipenv pdm hatch"}, .subcommands{"run"},
     .valued{"--with --extra --group --package --project --directory --python -p --env-file"}},
    {.programs{"mise"}, .subcommands{"exec x"}, .valued{"-C --cd"}},
    {.programs{"python"}, .valued{"-W -X"}},
    {.programs{"node"}, .valued = node_options},
    // These two also run an installed program that is named like a task.
    {.programs{"pnpm yarn"}, .valued = package_manager_options},
});

/// Names of tasks that are checks, alone or before a `:variant`.
inline constexpr WordList check_tasks{"test tests t lint typecheck type-check check"};
inline constexpr WordList acting_variants{"fix write watch update dev debug ui open"};
inline constexpr WordList acting_task_flags{"--fix --write --watch --watchAll -u --update --updateSnapshot"};

inline constexpr auto runner_table = std::to_array<RunnerRow>({
    {.programs{"pytest py.test"},
     .acting{"--lf --last-failed --ff --failed-first --nf --new-first --sw --stepwise --sw-skip --stepwise-skip "
             "--cache-show --pdb --trace -f --looponfail --testmon --picked --snapshot-update --force-regen "
             "--regen-all --inline-snapshot --cov-append"},
     .forcing{"--cache-clear --count --flake-finder --random-order --benchmark-only"}},
    {.programs{"unittest py_compile"}},
    {.programs{"mypy"}, .acting{"--install-types"}, .forcing{"--no-incremental"}},
    {.programs{"ruff"}, .subcommands{"check"},
     .acting{"--fix --fix-only --unsafe-fixes --add-noqa -w --watch"}, .forcing{"-n --no-cache"}},
    {.programs{"ruff"}, .subcommands{"format"}, .required{"--check --diff"}, .forcing{"-n --no-cache"}},
    {.programs{"pyright basedpyright"}, .acting{"-w --watch --createstub --writebaseline"}},
    {.programs{"flake8 pylint shellcheck actionlint"}},

    {.programs{"jest"},
     .acting{"-u --updateSnapshot --watch --watchAll -o --onlyChanged -f --onlyFailures --clearCache --init"},
     .forcing{"--no-cache --randomize"}, .group_ends = "ctw"},
    {.programs{"vitest"}, .acting{"watch dev init -u --update -w --watch --ui --clearCache"},
     .forcing{"bench --no-cache --repeats --sequence.shuffle --sequence.shuffle.files --sequence.shuffle.tests"},
     .group_ends = "crt"},
    {.programs{"mocha _mocha"}, .acting{"init -w --watch"}},
    {.programs{"node"}, .required{"--test --check"}, .acting{"--watch --test-update-snapshots --test-rerun-failures"},
     .valued = node_options, .passes_on_arguments = true},
    {.programs{"node"}, .required{"--run"}, .acting = acting_task_flags, .runs_tasks = true,
     .passes_on_arguments = true},
    {.programs{"bun"}, .subcommands{"test"}, .acting{"-u --update-snapshots --watch --hot"},
     .forcing{"--rerun-each --randomize"}},
    {.programs{"tsc vue-tsc tsgo"}, .acting{"-w --watch --init --clean"}, .forcing{"-f --force"}},
    {.programs{"eslint oxlint"}, .acting{"--fix --init --inspect-config --suppress-all --prune-suppressions"}},
    {.programs{"biome"}, .subcommands{"check lint ci format"}, .acting{"--write --fix --apply --apply-unsafe --watch"}},
    {.programs{"prettier"}, .required{"-c --check -l --list-different"}, .acting{"-w --write"}},

    {.programs{"cargo"}, .subcommands{"test t check c clippy"}, .acting{"--fix --bless"},
     .valued{"-C -Z --config --color"}},
    {.programs{"cargo"}, .subcommands{"fmt"}, .required{"--check"}},
    {.programs{"go"}, .subcommands{"test vet"}, .acting{"-c -o -i -update -fix"},
     .forcing{"-count -test.count -a -bench -fuzz -shuffle"}, .valued{"-C"}},
    {.programs{"go"}, .subcommands{"clean"}, .required{"-cache -testcache"}, .forcing{"-cache -testcache"}},
    {.programs{"gofmt"}, .required{"-l -d"}, .acting{"-w"}},
    {.programs{"golangci-lint"}, .subcommands{"run"}, .acting{"--fix"}},
    {.programs{"mvn mvnw"}, .required{"test"}, .acting{"install deploy"}, .forcing{"clean -U --update-snapshots"}},
    {.programs{"ctest"}, .acting{"--rerun-failed -F -D --dashboard -S --script -T --test-action"},
     .forcing{"--repeat --repeat-until-fail --schedule-random"}},
    {.programs{"make gmake"}, .acting{"-t --touch"}, .forcing{"-B --always-make"},
     .valued{"-C -f --directory --file"}, .runs_tasks = true, .group_ends = "CEIOWfjlo"},

    {.programs{"npm pnpm yarn bun"}, .acting = acting_task_flags, .forcing{"--force --no-cache"},
     .valued = package_manager_options, .runs_tasks = true},
    {.programs{"mise just"}, .acting = acting_task_flags, .forcing{"--force"},
     .valued{"-C --cd -d --working-directory -f --justfile"}, .runs_tasks = true},
});

/// Programs that may be a version manager's shim, so that only a trace shows what their version depends on.
inline constexpr WordList probed_programs{
    "node npm npx pnpm yarn bun deno python pip uv poetry ruby go rustc cargo java javac mvn gcc g++ cc clang cmake "
    "make pytest mypy ruff tsc eslint"};
inline constexpr WordList version_flags{"--version -version -V"};
inline constexpr WordList probed_with_lower_v{"node npm npx pnpm yarn bun ruby tsc eslint"};
// clang-format on

}  // namespace joyride::policy
