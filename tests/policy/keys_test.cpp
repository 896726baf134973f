#include "policy/keys.hpp"

#include <catch2/catch.hpp>
#include <map>
#include <random>

namespace joyride::policy {

TEST_CASE("a key shows its namespace, and the same parts differ between namespaces") {
  CHECK_THAT(make_key(KeySpace::file_metadata, "a").text(), Catch::Matches("joyride:file-metadata:[0-9a-f]{64}"));
  CHECK(make_key(KeySpace::diff, "a").digest != make_key(KeySpace::task_local, "a").digest);
}

TEST_CASE("two keys are equal exactly when their parts are") {
  using Words = std::vector<std::string>;
  std::mt19937 random(7);
  // So few letters that many draws differ only in where their borders fall.
  const auto words = [&] {
    Words drawn(random() % 3);
    for (auto& word : drawn) {
      word.assign(random() % 3, random() % 2 == 0 ? 'a' : '\0');
    }
    return drawn;
  };
  std::map<std::string, std::pair<Words, Words>> parts_by_key;
  std::map<std::pair<Words, Words>, std::string> keys_by_parts;
  for (int draw = 0; draw < 3000; ++draw) {
    const std::pair parts{words(), words()};
    const auto key = make_key(KeySpace::grep_result, parts.first, parts.second).text();
    REQUIRE(parts_by_key.try_emplace(key, parts).first->second == parts);
    REQUIRE(keys_by_parts.try_emplace(parts, key).first->second == key);
  }
}

}  // namespace joyride::policy
