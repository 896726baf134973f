#include <algorithm>
#include <filesystem>
#include <utility>

#include "hosts/json/confinement.hpp"
#include "hosts/mcp/tool.hpp"

namespace joyride::hosts {
namespace {

/// Collects the rows of one page. The search runs up to the page's end, and the rows before it are passed over.
class Page {
 public:
  Page(const ToolCall& call, std::uint64_t default_size)
      : first_(std::min(call.arguments.get<std::uint64_t>("offset"), furthest)),
        end_(first_ + std::clamp(call.arguments.get("limit", default_size), 1UL, largest)) {}

  std::size_t end() const { return end_; }
  /// Counts a row, and says whether it is on this page. Long rows end a page early.
  bool takes_next() {
    is_full_ |= text_.size() > most_bytes;
    return !is_full_ && rows_++ >= first_;
  }
  bool is_full() const { return is_full_; }
  Page& operator<<(std::string_view text) {
    text_ += text;
    return *this;
  }

  std::string finish(const ScanFacts& facts) && {
    if (rows_ <= first_) {
      text_.insert(0, rows_ > 0 ? "No more matches.\n" : text_.empty() ? "No matches.\n" : "");
    }
    if (facts.truncated || is_full_) {
      text_ += "[More follow: repeat with offset " + std::to_string(rows_) + ".]\n";
    }
    if (facts.skipped > 0) {
      text_ += "[Unreadable files or folders: " + std::to_string(facts.skipped) + ".]\n";
    }
    return std::move(text_);
  }

 private:
  static constexpr std::uint64_t largest = 1000;
  static constexpr std::size_t most_bytes = 40'000;
  static constexpr std::uint64_t furthest = 1'000'000'000;

  std::size_t first_;
  std::size_t end_;
  std::size_t rows_ = 0;
  bool is_full_ = false;
  std::string text_;
};

ScanOptions scan_for(const ToolCall& call, const Page& page) {
  const bool everything = call.arguments.get("include_ignored", false);
  return {.path = confined_path(call.arguments.get("path"), {&call.root, 1}),
          .hidden = call.arguments.optional<bool>("hidden"),
          .gitignore = !everything,
          .include_node_modules = everything,
          .limit = page.end(),
          .cache = ScanCaching::live,
          .workspace = call.root,
          .stop = call.stop};
}

/// A result's path as seen from the workspace, so that a model can hand it to any other tool.
class PathsFromRoot {
 public:
  PathsFromRoot(const ToolCall& call, const ScanOptions& scan)
      : searched_(std::filesystem::path(scan.path).lexically_relative(call.root)),
        is_folder_(std::filesystem::is_directory(scan.path)) {}

  std::string operator()(const std::string& path) const {
    return searched_ == "." ? path : is_folder_ ? searched_ + "/" + path : searched_;
  }

 private:
  std::string searched_;
  bool is_folder_;
};

/// Makes the function that lists a result's entries.
auto entry_lister(const PathsFromRoot& shown, const Page& blank) {
  return [shown, blank](const auto& result) {
    auto page = blank;
    for (const auto& entry : result.entries) {
      if (page.takes_next()) {
        page << shown(entry.path) << (entry.type == EntryType::dir ? "/\n" : "\n");
      }
    }
    return std::move(page).finish(result.facts);
  };
}

void glob_tool(const ToolCall& call) {
  const Page page(call, 100);
  const GlobRequest request{.pattern = call.arguments.required("pattern"),
                            .scan = scan_for(call, page),
                            .newest_first = call.arguments.get("newest_first", false),
                            .with_mtime = false};
  const auto list = entry_lister({call, request.scan}, page);
  call.answer(call.service.engine().glob(request), list);
}

void find_tool(const ToolCall& call) {
  const Page page(call, 20);
  const FindRequest request{call.arguments.required("query"), scan_for(call, page)};
  const auto list = entry_lister({call, request.scan}, page);
  call.answer(call.service.engine().find(request), list);
}

GrepOutput grep_output_named(const std::string& name) {
  if (name != "lines" && name != "files" && name != "counts") {
    throw Error("\"output\" must be lines, files or counts");
  }
  return name == "lines" ? GrepOutput::lines : name == "files" ? GrepOutput::files : GrepOutput::counts;
}

/// The path once, and then each line, as ripgrep shows them on a terminal.
void add_lines(Page& page, const std::string& path, const GrepFile& file, std::size_t context) {
  const auto add = [&](const GrepLine& line) {
    page << std::to_string(line.number) << (line.is_context ? "-" : ":") << line.text << (line.cut ? " [cut]\n" : "\n");
  };
  bool has_begun = false;
  for (auto line = file.lines.begin(); line != file.lines.end() && !page.is_full(); ++line) {
    if (line->is_context ? !has_begun : !page.takes_next()) {
      continue;
    }
    if (!std::exchange(has_begun, true)) {
      page << path << "\n";
      std::for_each(file.lines.begin(), line, [&](const GrepLine& earlier) {
        if (earlier.is_context && earlier.number + context >= line->number) {
          add(earlier);
        }
      });
    }
    add(*line);
  }
}

std::string list_matches(const GrepRequest& request, const GrepResult& result, const PathsFromRoot& shown, Page page) {
  for (const auto& file : result.files) {
    if (request.output == GrepOutput::lines) {
      add_lines(page, shown(file.path), file, request.lines_before);
    } else if (page.takes_next()) {
      page << shown(file.path) << (request.output == GrepOutput::counts ? ":" + std::to_string(file.count) : "")
           << "\n";
    }
  }
  if (const auto& binary = result.binary_matches; !binary.empty()) {
    page << "[Binary files that match: " << std::to_string(binary.size()) << ", such as " << shown(binary.front())
         << ".]\n";
  }
  return std::move(page).finish(result.facts);
}

void grep_tool(const ToolCall& call) {
  using Texts = std::vector<std::string>;
  constexpr std::uint64_t most_context = 100;
  const auto& arguments = call.arguments;
  const Page page(call, 100);
  const auto context = std::min(arguments.get<std::uint64_t>("context"), most_context);
  GrepRequest request{.pattern = arguments.required("pattern"),
                      .scan = scan_for(call, page),
                      .fixed = arguments.get("fixed", false),
                      .letter_case = arguments.get("ignore_case", false) ? LetterCase::ignore : LetterCase::exact,
                      .whole_words = arguments.get("whole_words", false),
                      .include_globs = arguments.get<Texts>("include"),
                      .exclude_globs = arguments.get<Texts>("exclude"),
                      .lines_before = context,
                      .lines_after = context,
                      .output = grep_output_named(arguments.get<std::string>("output", "lines"))};
  const PathsFromRoot shown(call, request.scan);
  request.glob_base = shown("");
  call.answer(call.service.engine().grep(request),
              [=](const GrepResult& result) { return list_matches(request, result, shown, page); });
}

std::vector<ToolParameter> with_scan_parameters(std::vector<ToolParameter> own) {
  own.insert(own.end(), {parameter("path", "string", "Where to search, inside the workspace. Default: all of it."),
                         parameter("hidden", "boolean", "Include names that start with a dot. Default: only for grep."),
                         parameter("include_ignored", "boolean", "Include ignored files and node_modules."),
                         parameter("limit", "integer", "Results on a page, up to 1000."),
                         parameter("offset", "integer", "Results to skip, for a later page.")});
  return own;
}

}  // namespace

std::vector<Tool> search_tools() {
  auto output =
      parameter("output", "string", "Matching lines (the default), only the files, or a count for each file.");
  output.schema["enum"] = {"lines", "files", "counts"};
  return {
      {"glob", "List the paths that match a glob, such as src/**/*.{ts,tsx}. Always current.",
       with_scan_parameters({required_text("pattern", "It starts at path. Without a slash, it matches at any depth."),
                             parameter("newest_first", "boolean", "Sort by last change, not by path.")}),
       glob_tool},
      {"find_files", "Find files from a rough idea of their path, best first. Always current.",
       with_scan_parameters({required_text("query", "Letters of the path in order, such as userservice.")}), find_tool},
      {"grep",
       "Search file contents with a regular expression in ripgrep's syntax. Always current. Gives each file's path, "
       "and then its lines as NUMBER:TEXT.",
       with_scan_parameters(
           {required_text("pattern", "Matched within single lines."),
            parameter("fixed", "boolean", "Take the pattern as plain text."),
            parameter("ignore_case", "boolean", "Ignore case."),
            parameter("whole_words", "boolean", "Match whole words only."),
            parameter("include", "array", "Only files whose path in the workspace matches one of these globs."),
            parameter("exclude", "array", "No file that matches one of these globs."),
            parameter("context", "integer", "Lines to show around each match."), output}),
       grep_tool},
  };
}

}  // namespace joyride::hosts
