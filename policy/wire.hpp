#pragma once

#include <cstdint>
#include <cstring>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "joyride/error.hpp"

// A binary form for structs that pass between two processes on one machine. A struct takes part through a function
// `fields(archive, value)` that lists its members, or by being trivially copyable.
namespace joyride::policy {

class WireWriter {
 public:
  void operator()(const auto&... values) { (write(values), ...); }
  std::string take() { return std::move(bytes_); }

 private:
  template <class Value>
  void write(const Value& value) {
    if constexpr (std::is_trivially_copyable_v<Value>) {
      bytes_.append(reinterpret_cast<const char*>(&value), sizeof value);
    } else {
      fields(*this, const_cast<Value&>(value));
    }
  }

  void write(const std::string& text) {
    write(text.size());
    bytes_ += text;
  }

  template <class Value>
  void write(const std::optional<Value>& value) {
    write(value.has_value());
    if (value) {
      write(*value);
    }
  }

  template <class Value>
  void write(const std::vector<Value>& values) {
    write(values.size());
    for (const auto& value : values) {
      write(value);
    }
  }

  std::string bytes_;
};

/// Throws Error if the bytes end early.
class WireReader {
 public:
  explicit WireReader(std::string_view bytes) : rest_(bytes) {}

  void operator()(auto&... values) { (read(values), ...); }
  bool at_end() const { return rest_.empty(); }

  std::string_view take(std::size_t size) {
    if (size > rest_.size()) {
      throw Error("the message ends early");
    }
    const auto taken = rest_.substr(0, size);
    rest_.remove_prefix(size);
    return taken;
  }

  template <class Value>
  Value next() {
    Value value{};
    read(value);
    return value;
  }

 private:
  template <class Value>
  void read(Value& value) {
    if constexpr (std::is_trivially_copyable_v<Value>) {
      std::memcpy(&value, take(sizeof value).data(), sizeof value);
    } else {
      fields(*this, value);
    }
  }

  void read(bool& flag) { flag = next<std::uint8_t>() != 0; }
  void read(std::string& text) { text = take(next<std::size_t>()); }

  template <class Value>
  void read(std::optional<Value>& value) {
    value = next<bool>() ? std::optional(next<Value>()) : std::nullopt;
  }

  template <class Value>
  void read(std::vector<Value>& values) {
    for (auto count = next<std::size_t>(); count > 0; --count) {
      values.push_back(next<Value>());
    }
  }

  std::string_view rest_;
};

std::string to_wire(const auto& value) {
  WireWriter writer;
  writer(value);
  return writer.take();
}

template <class Value>
Value from_wire(std::string_view bytes) {
  return WireReader(bytes).next<Value>();
}

}  // namespace joyride::policy
