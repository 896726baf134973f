#include "policy/runners.hpp"

#include <algorithm>

#include "policy/paths.hpp"
#include "policy/runner_table.hpp"
#include "policy/shell_line.hpp"
#include "policy/words.hpp"

namespace joyride::policy {
namespace {

using Arguments = std::span<const std::string>;

/// `.venv/bin/python3.12` is python, `bin/jest.js` is jest, and `eslint@9` is eslint.
std::string_view tool_name(std::string_view program) {
  auto name = file_name(program);
  name = name.substr(0, name.find('@'));
  for (const std::string_view extension : {".js", ".mjs", ".cjs"}) {
    name.remove_suffix(name.ends_with(extension) ? extension.size() : 0);
  }
  const auto unversioned = name.substr(0, name.find_last_not_of("0123456789.") + 1);
  return unversioned == "python" || unversioned == "pip" ? unversioned : name;
}

/// Drops the options, assignments and toolchain names at the front.
Arguments skip_options(Arguments words, WordList valued) {
  while (!words.empty()) {
    const std::string_view word = words[0];
    if (valued.contains(word) && words.size() > 1) {
      words = words.subspan(2);
    } else if (word.starts_with('-') || word.starts_with('+') || is_assignment(word)) {
      words = words.subspan(1);
    } else {
      break;
    }
  }
  return words;
}

/// The command that a wrapper runs. Empty if `argv` is no wrapper.
Arguments wrapped_command(Arguments argv) {
  for (const auto& row : wrapper_table) {
    if (!row.programs.contains(tool_name(argv[0]))) {
      continue;
    }
    auto rest = skip_options(argv.subspan(1), row.valued);
    if (!row.subcommands.empty()) {
      if (rest.empty() || !row.subcommands.contains(rest[0])) {
        continue;
      }
      rest = skip_options(rest.subspan(1), row.valued);
    }
    return rest.subspan(std::min<std::size_t>(row.operands, rest.size()));
  }
  return {};
}

/// Many tools take `--onlyFailures` for `--only-failures`, and Go takes its flags with one dash or two.
std::string plain_spelling(std::string_view word) {
  if (word.size() <= 2 || !word.starts_with('-')) {
    return std::string(word);
  }
  auto letters = lowered(word);
  std::erase(letters, '-');
  return "--" + letters;
}

/// The first argument that is listed, also as `--flag=value`. `--flag=false` switches a flag off.
std::optional<std::string> listed_argument(Arguments argv, WordList listed, std::string_view group_ends = {}) {
  for (const std::string_view word : argv.subspan(1)) {
    const auto flag = word.substr(0, word.find('='));
    const bool is_group = !group_ends.empty() && flag.starts_with('-') && !flag.starts_with("--");
    const auto letters = flag.substr(0, is_group ? flag.find_first_of(group_ends) : 0);
    const auto is_meant = [&, plain = plain_spelling(flag)](std::string_view each) {
      return plain == plain_spelling(each) || (each.size() == 2 && contains(letters, each.substr(1)));
    };
    if (!listed.find(is_meant).empty() && !word.ends_with("=false")) {
      return std::string(word);
    }
  }
  return std::nullopt;
}

/// The task that a task runner is asked for, if it is a check. Make would run every further operand too.
std::optional<std::string_view> check_task(const RunnerRow& row, Arguments argv) {
  auto rest = skip_options(argv.subspan(1), row.valued);
  const bool is_make = row.programs.contains("make");
  if (!rest.empty() && !is_make && WordList{"run run-script r"}.contains(rest[0])) {
    rest = skip_options(rest.subspan(1), row.valued);
  }
  const auto is_check = [](std::string_view task) { return check_tasks.contains(task.substr(0, task.find(':'))); };
  std::optional<std::string_view> task;
  for (; !rest.empty(); rest = skip_options(rest.subspan(1), row.valued)) {
    const bool is_job_count = is_make && rest[0].find_first_not_of("0123456789") == std::string::npos;
    if (is_check(rest[0])) {
      task = rest[0];
    } else if (!is_job_count) {
      return std::nullopt;
    }
    if (!is_make) {
      break;
    }
  }
  return task;
}

bool has_acting_variant(std::string_view task) {
  for (auto end = task.find_last_of(":-"); end != std::string_view::npos; end = task.find_last_of(":-")) {
    if (acting_variants.contains(task.substr(end + 1))) {
      return true;
    }
    task = task.substr(0, end);
  }
  return false;
}

std::optional<Cause> classify_by_row(const RunnerRow& row, Arguments argv) {
  const auto operands = skip_options(argv.subspan(1), row.valued);
  const auto own_words = row.passes_on_arguments ? argv.first(argv.size() - operands.size()) : argv;
  if ((!row.subcommands.empty() && (operands.empty() || !row.subcommands.contains(operands[0]))) ||
      (!row.required.empty() && !listed_argument(own_words, row.required))) {
    return std::nullopt;
  }
  if (row.runs_tasks) {
    const auto task = check_task(row, argv);
    if (!task) {
      return std::nullopt;
    }
    if (has_acting_variant(*task)) {
      return Cause{Reason::not_a_check, std::string(*task)};
    }
  }
  if (auto flag = listed_argument(argv, row.acting, row.group_ends)) {
    return Cause{Reason::not_a_check, std::move(*flag)};
  }
  if (auto flag = listed_argument(argv, row.forcing, row.group_ends)) {
    return Cause{Reason::real_run_requested, std::move(*flag)};
  }
  return Cause{Reason::hit_verification};
}

bool is_version_probe(Arguments argv) {
  const auto tool = tool_name(argv[0]);
  return argv.size() == 2 && probed_programs.contains(tool) &&
         (version_flags.contains(argv[1]) || (argv[1] == "-v" && probed_with_lower_v.contains(tool)) ||
          (argv[1] == "version" && tool == "go"));
}

std::optional<Cause> classify_unwrapped(Arguments argv, std::span<const std::vector<std::string>> host_runners) {
  for (const auto& row : runner_table) {
    if (row.programs.contains(tool_name(argv[0]))) {
      if (auto cause = classify_by_row(row, argv)) {
        return cause;
      }
    }
  }
  for (const auto& prefix : host_runners) {
    if (!prefix.empty() && prefix.size() <= argv.size() && std::ranges::equal(prefix, argv.first(prefix.size()))) {
      return classify_by_row({.acting = acting_task_flags}, argv);
    }
  }
  return is_version_probe(argv) ? std::optional(Cause{Reason::hit_verification}) : std::nullopt;
}

}  // namespace

std::optional<Cause> classify_runner(Arguments argv, std::span<const std::vector<std::string>> host_runners) {
  for (; !argv.empty(); argv = wrapped_command(argv)) {
    if (auto cause = classify_unwrapped(argv, host_runners)) {
      return cause;
    }
  }
  return std::nullopt;
}

std::optional<Cause> refused_flag(Arguments argv) {
  auto cause = classify_runner(argv, {});
  return cause && cause->reason != Reason::hit_verification ? cause : std::nullopt;
}

bool shows_flags_of_pytest(Arguments argv) {
  while (!argv.empty() && !WordList{"pytest py.test"}.contains(tool_name(argv[0]))) {
    argv = wrapped_command(argv);
  }
  return !argv.empty() &&
         std::ranges::none_of(argv, [](auto& word) { return word.starts_with('@') || contains(word, "addopts"); });
}

std::string_view tool_run_by(Arguments argv) {
  argv = !argv.empty() && lists("node python", tool_name(argv[0])) ? wrapped_command(argv) : argv;
  return argv.empty() ? "" : tool_name(argv[0]);
}

bool sweeps_for_sources(Arguments argv) {
  return lists("_mocha mocha mypy", tool_run_by(argv)) ||
         (argv.size() > 1 && tool_name(argv[0]) == "node" && argv[1] == "--test");
}

std::optional<std::string> folder_scanned_by(Arguments argv) {
  const auto module = !argv.empty() && tool_name(argv[0]) == "python" ? wrapped_command(argv) : Arguments{};
  if (module.empty() || module[0] != "unittest") {
    return std::nullopt;
  }
  const bool is_explicit = module.size() > 1 && module[1] == "discover";
  const auto arguments = module.subspan(is_explicit ? 2 : 1);
  const auto operands = skip_options(arguments, {"-k -p -s -t --pattern --start-directory --top-level-directory"});
  if (!operands.empty()) {
    return is_explicit ? std::optional(operands[0]) : std::nullopt;
  }
  const auto start =
      std::ranges::find_if(arguments, [](auto& word) { return word.starts_with("-s") || word.starts_with("--s"); });
  if (start == arguments.end()) {
    return ".";
  }
  return WordList{"-s --start-directory"}.contains(*start) && start + 1 != arguments.end() ? std::optional(start[1])
                                                                                           : std::nullopt;
}

}  // namespace joyride::policy
