#pragma once

#include "hosts/json/json.hpp"
#include "joyride/joyride.hpp"

// The JSON form of what the engine answers.
namespace joyride::hosts {

Json encode(const Decision& decision);
Json encode(const Receipt& receipt);
Json encode(const Classification& classification);
Json encode(Generation generation);
Json encode(CommandOutput output);
Json encode(Execution execution);
Json encode(PastRun run);
Json encode(const LogEntry& entry);
Json encode(const Report& report);
Json encode_health(const Report& report);

inline Json encode(std::string text) {
  return encode_text(std::move(text));
}

template <class Item>
Json encode(const std::vector<Item>& items) {
  auto list = Json::array();
  for (const auto& item : items) {
    list.push_back(encode(item));
  }
  return list;
}

}  // namespace joyride::hosts
