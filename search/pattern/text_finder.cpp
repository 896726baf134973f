#include "search/pattern/text_finder.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <numeric>

#include "policy/words.hpp"
#include "search/text_reader.hpp"

namespace joyride::search {
namespace {

constexpr std::size_t stride_bytes = 64;
constexpr std::size_t longest_needle = 64;
static_assert(stride_bytes + longest_needle <= scan_padding);
static_assert(std::endian::native == std::endian::little);

using Bytes = signed char __attribute__((vector_size(16)));
using Words = std::uint64_t __attribute__((vector_size(16)));

/// Larger for a byte that is rarer in source code.
std::size_t rarity_of(char byte) {
  constexpr std::string_view commonest_first = " _\t0etirsanocdlpumf,x()Eg;hTSRACI*b-Nv1DOPL=M.FkUw2y/GB";
  return commonest_first.find(byte);
}

/// All ones for each of 16 bytes that is `wanted`, but for the bits in `ignored`.
Words equal_bytes(const char* place, char wanted, signed char ignored) {
  Bytes bytes{};
  std::memcpy(&bytes, place, sizeof bytes);
  return std::bit_cast<Words>((bytes | ignored) == static_cast<signed char>(wanted | ignored));
}

}  // namespace

TextFinder::TextFinder(const std::vector<std::string>& texts, bool folds_case) : folds_case_(folds_case) {
  for (const auto& text : texts) {
    std::vector<std::size_t> places(std::min(text.size(), longest_needle));
    std::iota(places.begin(), places.end(), 0);
    std::ranges::sort(places, std::greater<>(), [&](std::size_t place) { return rarity_of(text[place]); });
    needles_.push_back({text.substr(0, places.size()), places.front(), places[places.size() > 1 ? 1 : 0]});
  }
}

inline std::size_t TextFinder::first_in_stride(const char* stride, const Needle& needle) const {
  std::array<Words, stride_bytes / sizeof(Words)> hits{};
  Words any{};
  const signed char case_bit = folds_case_ ? 0x20 : 0;
  for (std::size_t part = 0; part < hits.size(); ++part) {
    const char* start = stride + part * sizeof(Words);
    any |= hits[part] = equal_bytes(start + needle.rarest, needle.text[needle.rarest], case_bit) &
                        equal_bytes(start + needle.second_rarest, needle.text[needle.second_rarest], case_bit);
  }
  if ((any[0] | any[1]) == 0) [[likely]] {
    return stride_bytes;
  }
  const auto is_same = [this](char wanted, char byte) {
    return wanted == (folds_case_ ? policy::ascii_lower(byte) : byte);
  };
  for (std::size_t word = 0; word < stride_bytes / 8; ++word) {
    for (auto bits = hits[word / 2][word % 2] & 0x0101010101010101; bits != 0; bits &= bits - 1) {
      const auto place = word * 8 + std::countr_zero(bits) / 8;
      if (std::equal(needle.text.begin(), needle.text.end(), stride + place, is_same)) {
        return place;
      }
    }
  }
  return stride_bytes;
}

std::size_t TextFinder::scan(std::string_view text, const Prefilter::Visit& visit) const {
  if (folds_case_ && has_rare_case_of_ascii(text)) {
    return 0;
  }
  for (std::size_t start = 0; start < text.size();) {
    auto first = stride_bytes;
    for (const auto& needle : needles_) {
      first = std::min(first, first_in_stride(&text[start], needle));
    }
    start += first;
    if (first < stride_bytes && start < text.size()) {
      start = visit(start);
    }
  }
  return std::string_view::npos;
}

}  // namespace joyride::search
