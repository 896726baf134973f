// Random trees, patterns and edits, judged by git, by ripgrep and by a fresh walk.
#include <algorithm>
#include <catch2/catch.hpp>
#include <filesystem>

#include "policy/paths.hpp"
#include "policy/shell_line.hpp"
#include "policy/words.hpp"
#include "tests/search/search_world.hpp"

namespace joyride::testing {
namespace {

namespace fs = std::filesystem;
using ChangeKind = workspace::Change::Kind;

std::string random_folder(Dice& dice) {
  std::string folder;
  for (auto depth = dice.below(4); depth > 0; --depth) {
    folder += dice.pick({"a", "b", "ab", "a.d", ".h", "node_modules"}) + "/";
  }
  return folder;
}

std::string random_file(Dice& dice) {
  return random_folder(dice) + dice.pick({"x", "y.c", "xy.o", "a.c", "a-b", "a0", ".x", "x y", "#x", "!y", "é.c"});
}

std::string random_rules(Dice& dice) {
  std::string rules;
  for (auto count = 1 + dice.below(4); count > 0; --count) {
    rules += dice.pick({"", "", "", "!", "/", "!/"});
    for (auto parts = dice.below(3); parts > 0; --parts) {
      rules += dice.pick({"a", "b", "*", "**", "a*", "?", "[ab]"}) + "/";
    }
    rules += dice.pick({"a", "b", "x", "*.c", "*.[co]", "x*", "?", "**", "*y*", "[!a]*", "a[[:punct:]]?", "x\\ y",
                        "\\#x", "\\!y", "#x", "??.c", ".*", "[a-c][0-9]"});
    rules += dice.pick({"\n", "\n", "/\n", "  \n", "\r\n"});
  }
  return rules;
}

const Texts text_pieces{"foo",  "bar",   "Foo", "BAZ", "kiss", "Kelvin", "ſ",  "école", "ÉCOLE", "привет", "Привет",
                        "日本", "12345", "٣",   "_",   " ",    " ",      "\t", "(",     ".",     "-",      "a"};

std::string random_text(Dice& dice, std::size_t lines) {
  std::string text;
  for (; lines > 0; --lines) {
    for (auto count = dice.below(6); count > 0; --count) {
      text += dice.pick(text_pieces);
    }
    text += '\n';
  }
  return text;
}

std::string random_pattern(Dice& dice, int depth = 0) {
  std::string pattern;
  for (auto count = 1 + dice.below(3); count > 0; --count) {
    if (depth < 2 && dice.below(6) == 0) {
      pattern += dice.pick({"(", "(?:", "(?i:"}) + random_pattern(dice, depth + 1) + ")";
    } else if (dice.below(2) == 0) {
      pattern += dice.pick({"foo", "bar", "Foo", "BAZ", "kiss", "kelvin", "école", "привет", "日本", "234", " ", "a"});
    } else {
      pattern += dice.pick({".", "\\w", "\\W", "\\d", "\\s", "\\S", "[a-f]", "[A-Z]", "[^a-z ]", "[fb]", "\\(", "\\.",
                            "\\p{Cyrillic}", "\\pL", "[\\w&&[^\\d]]", "[[:upper:]]", "\\x{e9}", "[éÉ]"});
    }
    pattern += dice.pick({"", "", "", "", "", "?", "*", "+", "{2}", "{1,3}", "{3,}", "\\b", "\\B"});
  }
  if (depth == 0) {
    pattern = dice.pick({"", "", "", "^", "\\b"}) + pattern + dice.pick({"", "", "", "$"});
  }
  return dice.below(5) == 0 ? pattern + "|" + random_pattern(dice, depth + 1) : pattern;
}

Texts ripgrep_lines(const SearchWorld& world, const std::string& arguments) {
  const auto run = world.bash("rg -n --sort path --no-context-separator " + arguments);
  REQUIRE(run.err.empty());
  const auto lines = policy::split(run.out, '\n');
  return {lines.begin(), lines.end() - 1};
}

/// Names the first difference only, since the lists are long.
void require_same(const Texts& got, const Texts& wanted) {
  const auto [ours, theirs] = std::ranges::mismatch(got, wanted);
  REQUIRE((ours == got.end() ? "the end" : *ours) == (theirs == wanted.end() ? "the end" : *theirs));
}

/// Changes something, and reports it as the change feed would.
void edit_at_random(SearchWorld& world, Dice& dice) {
  std::error_code ignored;
  const auto file = random_file(dice);
  const auto folder = random_folder(dice) + dice.pick({"a", "b"});
  const auto write = [&](const std::string& path, const std::string& text) {
    std::string outermost = path;
    while (!fs::exists(world.path(policy::parent_path(outermost)))) {
      outermost.resize(policy::parent_path(outermost).size());
    }
    const auto kind = outermost != path              ? ChangeKind::subtree
                      : fs::exists(world.path(path)) ? ChangeKind::file
                                                     : ChangeKind::name;
    world.write(path, text);
    world.report(outermost, kind);
  };
  switch (dice.below(8)) {
    case 0:
      return write(random_folder(dice) + dice.pick({".gitignore", ".ignore"}), random_rules(dice));
    case 1:
      fs::remove(world.path(file), ignored);
      return world.report(file);
    case 2:
      fs::remove_all(world.path(folder), ignored);
      return world.report(folder, ChangeKind::subtree);
    case 3: {
      const auto target = random_folder(dice) + "ab";
      fs::rename(world.path(folder), world.path(target), ignored);
      world.report(folder, ChangeKind::subtree);
      return world.report(target, ChangeKind::subtree);
    }
    default:
      return write(file, random_text(dice, 3));
  }
}

}  // namespace

TEST_CASE("random ignore files leave the files that git leaves") {
  for (const auto seed : seeds(40)) {
    Dice dice(seed);
    SearchWorld world;
    std::string all_rules;
    for (int count = 0; count < 60; ++count) {
      world.write(random_file(dice), "");
    }
    for (const auto& file : Texts{".gitignore", random_folder(dice) + ".gitignore", "a/.gitignore", ".git/info/exclude",
                                  "../home/.config/git/ignore"}) {
      const auto rules = dice.below(3) == 0 ? "" : random_rules(dice);
      world.write(file, rules);
      all_rules.append(file).append(":\n").append(rules);
    }
    CAPTURE(seed, all_rules);
    require_same(world.files({.hidden = true, .include_node_modules = true}),
                 world.listed_by("git ls-files -z --others --exclude-standard"));
  }
}

TEST_CASE("random patterns find, through the index, the lines that ripgrep finds") {
  for (const auto seed : seeds(3)) {
    Dice dice(seed);
    SearchWorld world;
    for (int number = 10; number < 90; ++number) {
      world.write("f" + std::to_string(number), random_text(dice, 1 + dice.below(4)));
    }
    std::string large;
    for (int part = 0; part < 40; ++part) {
      large += std::string(dice.below(12'000), '=') + '\n' + random_text(dice, dice.below(8));
    }
    world.write("large", large);
    world.build_index();
    for (int round = 0; round < 60; ++round) {
      GrepRequest request{random_pattern(dice), {.cache = ScanCaching::live}};
      request.cut_long_lines = false;
      request.letter_case = static_cast<LetterCase>(dice.below(3));
      request.lines_before = dice.below(8) == 0 ? 2 : 0;
      request.lines_after = dice.below(8) == 0 ? 3 : 0;
      const auto arguments = Texts{"-s", "-i", "-S"}[static_cast<int>(request.letter_case)] + " -B" +
                             std::to_string(request.lines_before) + " -A" + std::to_string(request.lines_after) +
                             " -e " + policy::shell_quote(request.pattern);
      CAPTURE(seed, arguments);
      require_same(lines_of(world.grep(request)), ripgrep_lines(world, arguments));
    }
  }
}

TEST_CASE("after random edits, a live scan and its index answer as a fresh walk does") {
  const auto described = [](const GlobResult& result) {
    Texts entries;
    for (const auto& [path, type, mtime] : result.entries) {
      entries.push_back(path + ' ' + std::to_string(static_cast<int>(type)) + ' ' +
                        std::to_string(mtime.time_since_epoch().count()));
    }
    return entries;
  };
  for (const auto seed : seeds(4)) {
    Dice dice(seed);
    SearchWorld world;
    for (int round = 0; round < 60; ++round) {
      CAPTURE(seed, round);
      // Enough for pages to split and to vanish.
      for (int number = 0; round == 20 && seed % 2 == 0 && number < 2500; ++number) {
        world.write("b/a/" + std::to_string(number), "foobar\n");
        world.report("b", ChangeKind::subtree);
      }
      for (auto count = 1 + dice.below(6); count > 0; --count) {
        edit_at_random(world, dice);
      }
      if (round % 7 == 0) {
        world.build_index();
      }
      ScanOptions fresh{dice.pick({"", "", "a", ".h", "node_modules"}), dice.below(2) == 0, dice.below(4) > 0,
                        dice.below(2) == 0};
      fresh.path = fs::exists(world.path(fresh.path)) ? fresh.path : "";
      auto live = fresh;
      live.cache = ScanCaching::live;
      require_same(described(world.glob({"**/*", live})), described(world.glob({"**/*", fresh})));
      const auto word = dice.pick({"foo", "kiss", "12345", "привет"});
      require_same(lines_of(world.grep({word, live})), lines_of(world.grep({word, fresh})));
    }
  }
}

}  // namespace joyride::testing
