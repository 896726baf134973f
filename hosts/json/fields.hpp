#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "hosts/json/json.hpp"
#include "joyride/error.hpp"

namespace joyride::hosts {

// Each throws an Error that ends a sentence about the field, such as "must be text".
void decode(const Json& json, std::string& text);
void decode(const Json& json, bool& flag);
void decode(const Json& json, int& number);
void decode(const Json& json, std::uint64_t& count);
void decode(const Json& json, double& number);
void decode(const Json& json, ByteCount& bytes);
/// From milliseconds.
void decode(const Json& json, Duration& time);

template <class Item>
void decode(const Json& json, std::vector<Item>& items) {
  if (!json.is_array()) {
    throw Error("must be a list");
  }
  items.assign(json.size(), {});
  for (std::size_t index = 0; index < items.size(); ++index) {
    try {
      decode(json[index], items[index]);
    } catch (const Error& error) {
      throw Error("item " + std::to_string(index + 1) + " " + error.what());
    }
  }
}

void decode(const Json& json, std::map<std::string, std::string>& texts);

/// A JSON object from a user, read with errors that name the field.
class Fields {
 public:
  /// `known` lists the names that it may have, with spaces between them. Null counts as an empty object.
  Fields(const Json& object, std::string_view known);

  /// Null if it is absent or null.
  const Json* find(std::string_view name) const;

  template <class T>
  std::optional<T> optional(std::string_view name) const {
    const auto* json = find(name);
    if (json == nullptr) {
      return std::nullopt;
    }
    try {
      T value{};
      decode(*json, value);
      return value;
    } catch (const Error& error) {
      throw Error("\"" + std::string(name) + "\" " + error.what());
    }
  }

  template <class T = std::string>
  T required(std::string_view name) const {
    if (auto value = optional<T>(name)) {
      return std::move(*value);
    }
    throw Error("\"" + std::string(name) + "\" is missing");
  }

  template <class T = std::string>
  T get(std::string_view name, T otherwise = {}) const {
    return optional<T>(name).value_or(std::move(otherwise));
  }

  /// Leaves the value as it is if the field is absent.
  template <class T>
  void read(std::string_view name, T& value) const {
    value = get(name, value);
  }

 private:
  const Json& object_;
};

}  // namespace joyride::hosts
