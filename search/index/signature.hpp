#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "search/pattern/byte_runs.hpp"

namespace joyride::search {

/// Signatures have a power of two of bits, within these bounds.
constexpr unsigned smallest_signature_order = 8;
constexpr unsigned largest_signature_order = 16;

/// Sums up a block of text as a Bloom filter of its three-byte and four-byte sequences.
struct Signature {
  std::span<const std::uint8_t> bits;  ///< one to a byte
  RunLengths runs;
};

class Signer {
 public:
  /// Valid until the next call.
  Signature sign(std::string_view text);

  /// Covers printable ASCII only, since the other bytes of a binary file would fill any filter.
  Signature sign_printable(std::string_view bytes);

 private:
  std::vector<std::uint8_t> bits_ = std::vector<std::uint8_t>(std::size_t{1} << largest_signature_order);
  std::string printable_;
};

/// The bits that are set for each block that holds `text`, to be taken modulo the signature's size.
std::vector<std::uint16_t> signature_bits_of(std::string_view text, bool folds_case);

constexpr bool is_printable(char byte) {
  return byte >= ' ' && byte <= '~';
}

}  // namespace joyride::search
