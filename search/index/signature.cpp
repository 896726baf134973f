#include "search/index/signature.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

#include "search/pattern/character_set.hpp"

namespace joyride::search {
namespace {

/// The share of set bits up to which a signature is halved. Each sequence that a block lacks lets it pass this often.
constexpr double fullest_signature = 0.5;

constexpr std::size_t shortest_sequence = 3;
constexpr RunLengths longest_runs{255, 255, 255, 255, 255, 255, 255, 255};

/// The last four bytes read.
class Window {
 public:
  void push(unsigned char byte) {
    bytes_ = bytes_ << 8 | byte;
    other_bytes_ = other_bytes_ << 8 | is_other[byte];
  }

  std::uint64_t bit_of_four() const { return folded() * multiplier >> 48; }
  std::uint64_t bit_of_three() const { return (folded() & last_three) * multiplier >> 48; }

  /// A word such as `tcp` or `x86` is a common pattern, and has only one sequence to go by. So three letters or digits
  /// get two more bits, and one of them tells `Inc` from `inc`. For other sequences these are bit 0.
  std::uint64_t bit_of_word() const { return (folded() & last_three) * multiplier >> 36 & if_word(); }
  std::uint64_t bit_of_exact_word() const { return (bytes_ & last_three) * multiplier >> 24 & if_word(); }

 private:
  static constexpr std::uint32_t last_three = 0xffffff;
  static constexpr std::uint64_t multiplier = 0x9e3779b97f4a7c15;
  static constexpr auto is_other = [] {
    std::array<std::uint8_t, 256> table{};
    for (unsigned byte = 0; byte < table.size(); ++byte) {
      table[byte] = (byte | 0x20U) - 'a' < 26 || byte - '0' < 10 ? 0 : 1;
    }
    return table;
  }();

  /// Setting bit 5 folds ASCII case, and merges a few other bytes, which does no harm.
  std::uint32_t folded() const { return bytes_ | 0x20202020U; }
  /// All ones for a word. A branch here would be mispredicted at every few bytes.
  std::uint64_t if_word() const { return (std::uint64_t{other_bytes_ & last_three} - 1) >> 24; }

  std::uint32_t bytes_ = 0;
  std::uint32_t other_bytes_ = 0;
};

using Lanes = std::uint8_t __attribute__((vector_size(16)));

/// For each byte, all ones in the lanes of the run classes that it is in.
const std::array<Lanes, 256>& run_lanes() {
  static const auto table = [] {
    std::array<Lanes, 256> lanes{};
    for (char32_t byte = 0; byte < lanes.size(); ++byte) {
      for (std::size_t number = 0; number < run_classes.size(); ++number) {
        lanes[byte][number] = is_in_run_class(number, byte) ? UINT8_MAX : 0;
      }
    }
    return lanes;
  }();
  return table;
}

/// Lays the upper half over the lower one while that leaves it empty enough.
std::span<const std::uint8_t> halved_to_fit(std::span<std::uint8_t> bits) {
  constexpr std::size_t stretch = 128;
  while (bits.size() > std::size_t{1} << smallest_signature_order) {
    const auto half = bits.size() / 2;
    std::size_t set = 0;
    for (std::size_t start = 0; start < half; start += stretch) {
      std::uint8_t sum = 0;
      for (std::size_t i = start; i < start + stretch; ++i) {
        sum = static_cast<std::uint8_t>(sum + (bits[i] | bits[i + half]));
      }
      set += sum;
    }
    if (static_cast<double>(set) > fullest_signature * static_cast<double>(half)) {
      break;
    }
    // The ranges form tests two ends, which keeps it from being vectorised.
    std::transform(bits.data(), &bits[half], &bits[half], bits.data(),
                   [](std::uint8_t one, std::uint8_t other) { return static_cast<std::uint8_t>(one | other); });
    bits = bits.first(half);
  }
  return bits;
}

}  // namespace

Signature Signer::sign(std::string_view text) {
  constexpr std::size_t smallest = 1 << smallest_signature_order;
  const auto size = std::clamp(std::bit_ceil(4 * text.size()), smallest, bits_.size());
  std::uint8_t* bits = bits_.data();
  std::fill_n(bits, size, 0);
  const auto set = [bits, size](std::uint64_t bit) { bits[bit & (size - 1)] = 1; };
  const auto& lanes = run_lanes();
  Window window;
  Lanes run{};
  Lanes longest{};
  for (const unsigned char byte : text) {
    window.push(byte);
    set(window.bit_of_four());
    set(window.bit_of_three());
    set(window.bit_of_word());
    set(window.bit_of_exact_word());
    run = (run + 1) & lanes[byte];
    longest = run > longest ? run : longest;
  }
  Signature signature{halved_to_fit({bits, size}), {}};
  std::memcpy(signature.runs.data(), &longest, signature.runs.size());
  // Requirements leave those two characters out, so such a block must pass them all.
  if (signature.runs.front() > 0 && has_rare_case_of_ascii(text)) {
    std::fill_n(bits, smallest, 1);
    return {{bits, smallest}, longest_runs};
  }
  return signature;
}

Signature Signer::sign_printable(std::string_view bytes) {
  printable_.resize(bytes.size());
  std::size_t size = 0;
  std::size_t run = 0;
  for (const char byte : bytes) {
    printable_[size] = byte;
    const bool printable = is_printable(byte);
    size = printable ? size + 1 : run < shortest_sequence ? size - run : size;
    run = printable ? run + 1 : 0;
  }
  return {sign(has_rare_case_of_ascii(bytes) ? bytes : std::string_view(printable_).substr(0, size)).bits,
          longest_runs};
}

std::vector<std::uint16_t> signature_bits_of(std::string_view text, bool folds_case) {
  std::vector<std::uint16_t> bits;
  const auto add = [&](std::uint64_t bit) { bits.push_back(static_cast<std::uint16_t>(bit)); };
  Window window;
  for (std::size_t length = 1; length <= text.size(); ++length) {
    window.push(text[length - 1]);
    if (length > shortest_sequence) {
      add(window.bit_of_four());
    }
    if (length >= shortest_sequence) {
      add(window.bit_of_three());
      add(window.bit_of_word());
      add(folds_case ? window.bit_of_word() : window.bit_of_exact_word());
    }
  }
  return bits;
}

}  // namespace joyride::search
