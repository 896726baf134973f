#include "hosts/json/list_writer.hpp"

#include <catch2/catch.hpp>
#include <random>

using namespace joyride::hosts;

TEST_CASE("a written list reads as the tree of the same rows would, whatever their bytes and number") {
  const auto rows = GENERATE(0, 1, 20'000);
  const std::vector<std::string> pieces{"a", "word ", "\t", "\"", "\\", "\x7f", "é", "\xff", "\n", {'\0'}};
  std::mt19937 random(1);
  ListWriter writer;
  auto tree = Json::array();
  for (int row = 0; row < rows; ++row) {
    std::string text;
    for (auto count = random() % 5; count > 0; --count) {
      text += pieces[random() % pieces.size()];
    }
    writer.next_item().open('{').field("text").text(text).field("more").open('[');
    writer.number(-row).text(text).close(']').close('}');
    tree.push_back({{"text", encode_text(text)}, {"more", Json::array({-row, encode_text(text)})}});
  }
  const Json written{{"id", 1}, {"result", {{"rows", std::move(writer).finish()}, {"last", true}}}};
  const Json expected{{"id", 1}, {"result", {{"rows", tree}, {"last", true}}}};
  CHECK((written["result"]["rows"].size() > 1) == (rows > 1));
  CHECK((to_line(written) == to_line(expected)));
  CHECK((as_tree(written) == expected));
}
