#include "policy/allowlist.hpp"

namespace joyride::policy {
namespace {

using enum Input;

constexpr Inputs repository{program, git_refs};
// An abbreviated hash grows when another object shares its prefix.
constexpr Inputs hashes = repository | Inputs{git_objects};
constexpr Inputs history = hashes | Inputs{git_rules, ignored_attributes, git_index, diff_drivers};
constexpr Inputs changes = history | Inputs{tracked_files};
constexpr Inputs status_inputs = hashes | Inputs{git_rules, git_index, tracked_files, untracked_names};
constexpr Inputs every_name =
    repository | Inputs{git_rules, git_index, tracked_files, untracked_names, ignored_names, ignored_attributes};

constexpr std::string_view ls_flags = "-1 -a -A -B -C -d -m -N -Q -r -v -x -X --all --almost-all --directory --reverse";
constexpr std::string_view ls_detail_flags =
    "-c -F -g -G -h -i -k -l -n -o -p -s -S -t --classify --color? --full-time --group-directories-first "
    "--human-readable --inode --size --time-style=";

constexpr std::string_view status_flags =
    "-b -s -u? -z --ahead-behind --branch --find-renames? --ignore-submodules? --long --no-ahead-behind --no-column "
    "--no-renames --porcelain? --renames --short --show-stash --untracked-files?";

constexpr std::string_view branch_flags =
    "-a -i -r --all --color? --ignore-case --no-color --no-column --remotes --show-current";
constexpr std::string_view branch_detail_flags = "-v --abbrev? --format= --no-abbrev --sort= --verbose";
constexpr std::string_view branch_filters = "-l --contains --list --merged --no-contains --no-merged --points-at";

constexpr std::string_view rev_parse_flags =
    "-q --abbrev-ref? --absolute-git-dir --git-common-dir --git-dir --is-bare-repository --is-inside-git-dir "
    "--is-inside-work-tree --is-shallow-repository --quiet --show-cdup --show-prefix --show-toplevel "
    "--symbolic-full-name --verify";

constexpr std::string_view diff_flags =
    "-a -b -B? -C? -D -G= -M? -p -R -s -S= -u -U? -w -W -z --abbrev? --binary --check --color? --color-moved? "
    "--color-words? --compact-summary --diff-algorithm= --diff-filter= --dirstat? --exit-code --find-copies? "
    "--find-renames? --full-index --function-context --histogram --ignore-all-space --ignore-blank-lines "
    "--ignore-cr-at-eol --ignore-space-at-eol --ignore-space-change --ignore-submodules? --minimal --name-only "
    "--name-status --no-color --no-ext-diff --no-patch --no-prefix --no-renames --no-textconv --numstat --patch "
    "--patch-with-stat --patience --quiet --relative? --shortstat --stat? --summary --text --unified? "
    "--word-diff";

// --since and --until are missing because their values count from now.
constexpr std::string_view log_flags =
    "-# -E -F -i -m -n= --abbrev-commit --all --all-match --ancestry-path --author= --author-date-order --boundary "
    "--branches? --cherry-mark --cherry-pick --committer= --date= --date-order --decorate? --extended-regexp "
    "--first-parent --fixed-strings --follow --format= --full-history --graph --grep= --invert-grep --left-only "
    "--left-right --max-count= --merges --no-abbrev-commit --no-decorate --no-merges --no-notes --no-walk? --not "
    "--oneline --parents --pretty? --regexp-ignore-case --remotes? --reverse --right-only --simplify-by-decoration "
    "--skip= --source --tags? --topo-order";

constexpr std::string_view ls_files_flags =
    "-c -s -u -z --cached --error-unmatch --exclude-standard --full-name --stage --unmerged";
constexpr std::string_view ls_files_worktree_flags =
    "-d -i -m -o -t -v --deleted --directory --ignored --modified --no-empty-directory --others";

constexpr std::string_view git_grep_flags =
    "-# -A= -B= -c -C= -e= -E -F -G -h -H -i -I -l -L -m= -n -o -p -P -q -v -w -W -z --after-context= --all-match "
    "--and --before-context= --break --cached --color? --column --context= --count --extended-regexp "
    "--files-with-matches --files-without-match --fixed-strings --full-name --heading --ignore-case --invert-match "
    "--line-number --max-count= --name-only --no-color --not --only-matching --or --perl-regexp --word-regexp";

constexpr auto forms = std::to_array<ReadOnlyForm>({
    {"pwd", {"-L -P"}, Operands::none, {working_folder}},
    {"whoami", {}, Operands::none, {program, user_names}},
    {"hostname", {}, Operands::none, {program}},
    {"which", {"-a"}, Operands::paths, {program, path_search}},
    {"ls", {ls_flags}, Operands::paths, {program, folder_names}},
    {"ls", {ls_flags, ls_detail_flags}, Operands::paths, {program, folder_details, user_names}},

    {"git status", {status_flags}, Operands::revisions, status_inputs},
    {"git status", {status_flags, "--ignored?"}, Operands::revisions, status_inputs | every_name},
    {"git branch", {branch_flags}, Operands::none, repository},
    {"git branch", {branch_flags, branch_detail_flags}, Operands::none, hashes},
    {"git branch", {branch_flags, branch_detail_flags, branch_filters}, Operands::revisions, hashes, branch_filters},
    {"git rev-parse HEAD", {}, Operands::none, repository},
    {"git rev-parse", {rev_parse_flags}, Operands::none, repository},
    {"git rev-parse", {rev_parse_flags, "--short?"}, Operands::revisions, hashes | Inputs{git_index}},
    {"git diff",
     {diff_flags, "--cached --merge-base --raw --staged"},
     Operands::revisions,
     history,
     "--cached --staged"},
    // With --raw, it would show whether the index has been refreshed.
    {"git diff", {diff_flags, "--merge-base"}, Operands::revisions, changes},
    {"git log", {log_flags, diff_flags, "--raw"}, Operands::revisions, history},
    {"git show", {log_flags, diff_flags, "--raw"}, Operands::revisions, history},
    {"git rev-list", {log_flags, "--count"}, Operands::revisions, history},
    {"git reflog show", {log_flags}, Operands::revisions, history},
    {"git reflog", {log_flags}, Operands::none, history},
    {"git stash list", {}, Operands::none, history},
    {"git ls-files", {ls_files_flags}, Operands::revisions, repository | Inputs{git_index, git_rules}},
    {"git ls-files", {ls_files_flags, ls_files_worktree_flags}, Operands::revisions, every_name},
    {"git ls-tree", {"-d -l -r -t -z --full-name --full-tree --long --name-only"}, Operands::revisions, history},
    {"git cat-file", {"-e -p -s -t"}, Operands::revisions, hashes | Inputs{git_index}},
    {"git merge-base", {"-a --all --fork-point --is-ancestor"}, Operands::revisions, hashes},
    {"git check-ignore", {"-n -q -v --no-index --non-matching --quiet --verbose"}, Operands::revisions, every_name},
    {"git grep", {git_grep_flags}, Operands::revisions, changes},
    {"git remote", {"-v --verbose"}, Operands::none, repository},
    {"git worktree list", {"--porcelain"}, Operands::none, hashes | Inputs{linked_worktrees}},
});

}  // namespace

std::span<const ReadOnlyForm> read_only_forms() {
  return forms;
}

}  // namespace joyride::policy
