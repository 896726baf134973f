#include "policy/gitignore.hpp"

#include <catch2/catch.hpp>

namespace joyride::policy {

TEST_CASE("an ignore rule matches the paths that it matches in git") {
  struct Row {
    std::string_view rules;
    std::string_view path;
    bool ignored;
  };
  for (const auto& [rules, path, ignored] : std::initializer_list<Row>{
           {"*.o", "a/b.o", true},
           {"/*.o", "a/b.o", false},
           {"a/*.o", "x/a/b.o", false},
           {"**/a/*.o", "x/a/b.o", true},
           {"a/**/b", "a/b", true},
           {"a/**/b", "a/x/b/y/b", true},
           {"a/**", "a", false},
           {"a/**", "a/x/y", true},
           {"/a**b", "a/b", false},
           {"out/", "out", false},
           {"#a", "#a", false},
           {"\\#a", "#a", true},
           {"\\!a", "!a", true},
           {"a  ", "a", true},
           {"a\\  ", "a ", true},
           {"a\\", "a", false},
           {"[a", "[a", false},
           {"[]a-c]", "]", true},
           {"[!a-c]", "b", false},
           {"[a-]", "-", true},
           {"[[:digit:]x]", "7", true},
           {"[[:nothing:]]", "n", false},
           {"caf?", "café", false},
           {"*a*b*c", "cbabac", true},
           {"\xef\xbb\xbfone\r\n\r\ntwo\r\n", "one", true},
       }) {
    CAPTURE(rules, path);
    CHECK((IgnoreFile(rules).match(path, false) == IgnoreFile::Verdict::ignored) == ignored);
  }
}

TEST_CASE("the last matching ignore rule decides") {
  const IgnoreFile rules("*.log\n!keep*\nkeep-not.log\nout/\n");
  CHECK(rules.match("keep.log", false) == IgnoreFile::Verdict::included);
  CHECK(rules.match("keep-not.log", false) == IgnoreFile::Verdict::ignored);
  CHECK(rules.match("a/out", true) == IgnoreFile::Verdict::ignored);
  CHECK(rules.match("a.txt", false) == IgnoreFile::Verdict::none);
}

}  // namespace joyride::policy
