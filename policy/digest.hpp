#pragma once

#include <array>
#include <concepts>
#include <cstdint>
#include <cstring>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

namespace joyride::policy {

struct Digest {
  std::array<std::uint8_t, 32> bytes{};

  std::string hex() const;
  bool operator==(const Digest&) const = default;
};

/// SHA-256 over a sequence of fields. Text carries its length, so ("ab", "c") and ("a", "bc") differ.
class Hasher {
 public:
  Hasher();
  ~Hasher();

  Hasher& add(std::string_view text) { return add(text.size()).add_raw(text); }
  Hasher& add(const Digest& digest) { return add_object(digest.bytes); }
  Hasher& add(std::integral auto number) { return add_object(static_cast<std::uint64_t>(number)); }
  Hasher& add_raw(std::string_view bytes);
  Digest finish();

 private:
  Hasher& add_object(const auto& object) { return add_raw({reinterpret_cast<const char*>(&object), sizeof object}); }

  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace joyride::policy

template <>
struct std::hash<joyride::policy::Digest> {
  std::size_t operator()(const joyride::policy::Digest& digest) const noexcept {
    std::size_t prefix = 0;
    std::memcpy(&prefix, digest.bytes.data(), sizeof prefix);
    return prefix;
  }
};
