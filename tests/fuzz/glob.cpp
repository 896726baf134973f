#include <array>
#include <vector>

#include "joyride/error.hpp"
#include "policy/paths.hpp"
#include "search/glob_set.hpp"
#include "tests/fuzz/targets.hpp"

// The judge works on a glob's pieces and never sees its text, so it shares no parsing with the real matcher. Each of
// its characters is one byte, and `e` is spelt `é` for the real one.
namespace joyride::fuzz {
namespace {

struct GlobPiece {
  std::string_view text;
  /// The characters that it matches, unless it is syntax.
  std::string_view members{};
};

using Pieces = std::vector<GlobPiece>;

// clang-format off
constexpr auto glob_pieces = std::to_array<GlobPiece>({
    {"*"}, {"*"}, {"/"}, {"/"}, {"{"}, {"}", "}"}, {",", ","}, {"a", "a"}, {"b", "b"}, {"é", "e"}, {"?", "abe,}"},
    {"[a-é]", "abe}"}, {"[!a]", "be,}"}, {"[,}]", ",}"}, {"[]a}]", "a}"}, {"\\,", ","}, {"\\}", "}"},
    {"[[:alpha:],]", "ab,"}, {"[\\],]", ","},
});
// clang-format on
constexpr auto plain_path_pieces = std::to_array<std::string_view>({"a", "b", "e", ",", "}", "/a", "/b", "/e"});
constexpr auto real_path_pieces = std::to_array<std::string_view>({"a", "b", "é", ",", "}", "/a", "/b", "/é"});

/// False if a brace is left open.
bool expand_braces(const Pieces& glob, std::vector<Pieces>& globs) {
  const auto open = std::ranges::find(glob, "{", &GlobPiece::text);
  if (open == glob.end()) {
    globs.push_back(glob);
    return true;
  }
  std::vector marks{open};
  auto next = open + 1;
  for (int depth = 1; depth > 0; ++next) {
    if (next == glob.end()) {
      return false;
    }
    depth += next->text == "{" ? 1 : next->text == "}" ? -1 : 0;
    if (depth == 0 || (depth == 1 && next->text == ",")) {
      marks.push_back(next);
    }
  }
  for (std::size_t i = 1; i < marks.size(); ++i) {
    Pieces choice(glob.begin(), open);
    choice.insert(choice.end(), marks[i - 1] + 1, marks[i]);
    choice.insert(choice.end(), next, glob.end());
    if (!expand_braces(choice, globs)) {
      return false;
    }
  }
  return true;
}

bool backtrack(std::span<const GlobPiece> glob, std::string_view path, bool starts_name) {
  if (glob.empty()) {
    return path.empty();
  }
  if (glob[0].text != "*") {
    const bool is_slash = glob[0].text == "/";
    return !path.empty() && (is_slash ? path[0] == '/' : glob[0].members.find(path[0]) != std::string_view::npos) &&
           backtrack(glob.subspan(1), path.substr(1), is_slash);
  }
  const std::span rest(std::ranges::find_if(glob, [](auto piece) { return piece.text != "*"; }), glob.end());
  const bool spans = starts_name && glob.size() - rest.size() > 1 && (rest.empty() || rest[0].text == "/");
  if (spans && !rest.empty() && backtrack(rest.subspan(1), path, true)) {
    return true;
  }
  for (std::size_t taken = 0; taken <= (spans ? path.size() : std::min(path.find('/'), path.size())); ++taken) {
    if (backtrack(rest, path.substr(taken), false)) {
      return true;
    }
  }
  return false;
}

bool plainly_matches(std::span<const GlobPiece> glob, std::string_view path, bool is_folder) {
  if (!glob.empty() && glob.back().text == "/") {
    if (!is_folder) {
      return false;
    }
    glob = glob.first(glob.size() - 1);
  }
  if (std::ranges::count(glob, "/", &GlobPiece::text) == 0) {
    return backtrack(glob, policy::file_name(path), true);
  }
  return backtrack(glob.subspan(glob[0].text == "/" ? 1 : 0), path, true);
}

}  // namespace

void try_glob(std::string_view input) {
  const auto path_choices = input.substr(0, input.size() / 3);
  const auto plain_path = "a" + spell(path_choices, plain_path_pieces);
  const auto path = "a" + spell(path_choices, real_path_pieces);
  Pieces glob;
  std::string text;
  for (const unsigned char byte : input.substr(path_choices.size())) {
    text += glob.emplace_back(glob_pieces[byte % glob_pieces.size()]).text;
  }
  std::vector<Pieces> choices;
  const bool is_well_formed = !glob.empty() && expand_braces(glob, choices);
  search::GlobSet set;
  try {
    set.add(text);
  } catch (const Error& error) {
    return require(!is_well_formed || choices.size() > 1000, error.what());
  }
  require(is_well_formed, "accepted", text);
  for (const bool is_folder : {false, true}) {
    const bool expected =
        std::ranges::any_of(choices, [&](auto& one) { return plainly_matches(one, plain_path, is_folder); });
    require(set.matches(path, policy::file_name(path), is_folder) == expected, text, path, expected);
    for (auto end = path.find('/'); expected && end != std::string::npos; end = path.find('/', end + 1)) {
      require(set.admits_folder(path.substr(0, end)), "a walk would not reach the match", text, path);
    }
  }
}

}  // namespace joyride::fuzz
