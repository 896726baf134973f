#include <unistd.h>

#include <filesystem>

#include "hosts/cli/grep_printer.hpp"
#include "hosts/cli/searcher.hpp"
#include "hosts/cli/subcommands.hpp"

namespace joyride::hosts {
namespace {

struct GrepArguments {
  GrepRequest request{.cut_long_lines = false};
  std::vector<std::string> operands;
  std::vector<std::string> patterns;
  std::vector<std::string> globs;
  std::size_t context = 0;
  std::optional<std::size_t> before;
  std::optional<std::size_t> after;
  bool line_numbers = ::isatty(STDOUT_FILENO) != 0;
  std::optional<bool> paths;
};

bool is_folder(const std::string& path) {
  std::error_code ignored;
  return path.empty() || std::filesystem::is_directory(path, ignored);
}

/// The glob as it reads from a folder further up. One that matches at any depth stays as it is.
std::string from_above(const std::string& glob, const std::string& way_down) {
  if (way_down.empty() || glob.starts_with("**/") || glob.find('/') >= glob.size() - 1) {
    return glob;
  }
  std::string moved = "/";
  for (const char byte : way_down) {
    moved.append(std::string_view("\\*?[]{}").find(byte) != std::string_view::npos ? "\\" : "").push_back(byte);
  }
  return moved + (glob.starts_with('/') ? glob : glob.starts_with("./") ? glob.substr(1) : '/' + glob);
}

/// As in ripgrep, globs on the command line start at the current directory.
GrepRequest request_for(const GrepArguments& arguments, const std::string& path) {
  const auto here = std::filesystem::current_path();
  const auto searched = (here / path).lexically_normal();
  const auto base = searched.lexically_relative(here);
  const bool is_above = (base / "").parent_path().filename() == "..";
  const std::string way_down = is_above ? here.lexically_relative(searched) : "";
  auto request = arguments.request;
  request.scan.path = path;
  request.glob_base = base == "." || is_above ? "" : base;
  for (const auto& glob : arguments.globs) {
    const bool excludes = glob.starts_with('!');
    const auto text = glob.substr(excludes ? 1 : 0);
    const bool is_absolute = text.starts_with((searched / "").native());
    (excludes ? request.exclude_globs : request.include_globs)
        .push_back(is_absolute ? text : from_above(text, way_down));
  }
  return request;
}

void run_grep(GrepArguments arguments) {
  auto& paths = arguments.operands;
  if (arguments.patterns.empty() && !paths.empty()) {
    arguments.patterns = {paths.front()};
    paths.erase(paths.begin());
  }
  if (arguments.patterns.empty()) {
    throw Error("grep needs a pattern");
  }
  paths.resize(std::max<std::size_t>(paths.size(), 1));
  auto& request = arguments.request;
  request.pattern = arguments.patterns.front();
  request.other_patterns.assign(arguments.patterns.begin() + 1, arguments.patterns.end());
  request.lines_before = arguments.before.value_or(arguments.context);
  request.lines_after = arguments.after.value_or(arguments.context);

  Searcher searcher;
  SearchOutput output;
  const bool shows_paths = arguments.paths.value_or(paths.size() > 1 || is_folder(paths.front()));
  GrepPrinter printer(request, {shows_paths, arguments.line_numbers}, output);
  for (const auto& path : paths) {
    try {
      printer.print(searcher.run(request_for(arguments, path)), path, !is_folder(path));
    } catch (const Error& error) {
      output.note_error(error.what());
    }
  }
  output.finish();
}

}  // namespace

void add_grep(CLI::App& app) {
  const auto arguments = std::make_shared<GrepArguments>();
  auto& request = arguments->request;
  auto* command = app.add_subcommand("grep", "Search the contents of files, with ripgrep's syntax and common flags");
  command->footer("Example: joyride grep -n -t c 'kmalloc\\w+' mm");
  // Of flags that contradict each other, the last one counts.
  const auto flag = [&](const std::string& names, auto& field, auto value, const std::string& help) {
    command
        ->add_flag_callback(
            names, [&field, value] { field = value; }, help)
        ->trigger_on_parse();
  };
  // Each use takes one value, so brackets in it are text and not a list.
  const auto list = [&](const std::string& names, std::vector<std::string>& values, const std::string& help) {
    command
        ->add_option_function<std::string>(
            names, [&values](const std::string& value) { values.push_back(value); }, help)
        ->trigger_on_parse();
  };
  const auto count = [&](const std::string& names, auto& field, const std::string& help) {
    command->add_option(names, field, help)->check(CLI::NonNegativeNumber)->take_last();
  };
  // CLI11 reads `[slug]` as a list where it allows extra values, but not while it still expects some.
  constexpr int more_than_ever_come = 1 << 24;
  command
      ->add_option("operands", arguments->operands, "A regular expression, unless -e gives it; then files or folders")
      ->take_all()
      ->expected(more_than_ever_come, -1)
      ->allow_extra_args(false)
      ->option_text("TEXT ...");
  list("-e,--regexp", arguments->patterns, "A pattern; may be repeated");
  flag("-F,--fixed-strings", request.fixed, true, "Patterns are plain text");
  flag("-i,--ignore-case", request.letter_case, LetterCase::ignore, "Ignore case");
  flag("-S,--smart-case", request.letter_case, LetterCase::smart, "Ignore case unless the pattern has a capital");
  flag("-s,--case-sensitive", request.letter_case, LetterCase::exact, "Match case");
  flag("-w,--word-regexp", request.whole_words, true, "Match whole words only");
  list("-g,--glob", arguments->globs, "Only files that match, or with a leading !, none that do");
  list("-t,--type", request.types, "Only files of a type, such as cpp or py");
  flag("-l,--files-with-matches", request.output, GrepOutput::files, "Print the paths only");
  flag("-c,--count", request.output, GrepOutput::counts, "Print each file's count of matching lines");
  flag("-n,--line-number", arguments->line_numbers, true, "Print line numbers");
  flag("-N,--no-line-number", arguments->line_numbers, false, "Print no line numbers");
  flag("-H,--with-filename", arguments->paths, true, "Print the path before each line");
  flag("-I,--no-filename", arguments->paths, false, "Print no paths");
  count("-A,--after-context", arguments->after, "Lines to print after each match");
  count("-B,--before-context", arguments->before, "Lines to print before each match");
  count("-C,--context", arguments->context, "Lines to print around each match");
  count("-m,--max-count", request.limit_per_file, "At most this many matching lines in each file");
  add_scan_flags(*command, request.scan);
  command->callback([arguments] { run_grep(*arguments); });
}

}  // namespace joyride::hosts
