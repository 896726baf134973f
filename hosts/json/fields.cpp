#include "hosts/json/fields.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace joyride::hosts {

namespace {

/// Some languages write 1 as 1.0.
bool is_whole_number(const Json& json, double least, double most) {
  const auto number = json.is_number() ? json.get<double>() : NAN;
  return number == std::trunc(number) && number >= least && number <= most;
}

}  // namespace

void decode(const Json& json, std::string& text) {
  text = decode_text(json);
}

void decode(const Json& json, bool& flag) {
  if (!json.is_boolean()) {
    throw Error("must be true or false");
  }
  flag = json.get<bool>();
}

void decode(const Json& json, int& number) {
  if (!is_whole_number(json, std::numeric_limits<int>::min(), std::numeric_limits<int>::max())) {
    throw Error("must be a whole number");
  }
  number = json.get<int>();
}

void decode(const Json& json, std::uint64_t& count) {
  if (!is_whole_number(json, 0, 0x1p63)) {
    throw Error("must be a whole number, 0 or more");
  }
  count = json.get<std::uint64_t>();
}

void decode(const Json& json, double& number) {
  if (!json.is_number() || json.get<double>() < 0) {
    throw Error("must be a number, 0 or more");
  }
  number = json.get<double>();
}

void decode(const Json& json, ByteCount& bytes) {
  std::uint64_t count = 0;
  decode(json, count);
  bytes = ByteCount{count};
}

void decode(const Json& json, Duration& time) {
  // Thirty years, which leaves the clock room.
  constexpr double longest = 1e12;
  double count = 0;
  decode(json, count);
  time = std::chrono::duration_cast<Duration>(std::chrono::duration<double, std::milli>(std::min(count, longest)));
}

void decode(const Json& json, std::map<std::string, std::string>& texts) {
  if (!json.is_object()) {
    throw Error("must be an object");
  }
  for (const auto& [name, value] : json.items()) {
    if (!value.is_string() && !value.is_object()) {
      throw Error("must have text for \"" + name + "\"");
    }
    texts[name] = decode_text(value);
  }
}

Fields::Fields(const Json& object, std::string_view known) : object_(object) {
  if (!object.is_object() && !object.is_null()) {
    throw Error("expected an object, not " + std::string(object.type_name()));
  }
  const auto names = " " + std::string(known) + " ";
  for (const auto& [name, value] : object.items()) {
    if (name.find(' ') != std::string::npos || names.find(" " + name + " ") == std::string::npos || name.empty()) {
      throw Error("unknown field \"" + name.substr(0, 64) + "\"" +
                  (known.empty() ? "" : "; the fields here are: " + std::string(known)));
    }
  }
}

const Json* Fields::find(std::string_view name) const {
  const auto found = object_.find(name);
  return found == object_.end() || found->is_null() ? nullptr : &*found;
}

}  // namespace joyride::hosts
