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

template <bool FoldsCase>
std::size_t TextFinder::find(const Needle& needle, std::string_view text, std::size_t start) {
  constexpr signed char case_bit = FoldsCase ? 0x20 : 0;
  const auto is_same = [](char wanted, char byte) { return wanted == (FoldsCase ? policy::ascii_lower(byte) : byte); };
  const char rarest = needle.text[needle.rarest];
  const char second_rarest = needle.text[needle.second_rarest];
  for (; start < text.size(); start += stride_bytes) {
    std::array<Words, stride_bytes / sizeof(Words)> hits{};
    Words any{};
    for (std::size_t part = 0; part < hits.size(); ++part) {
      const char* bytes = &text[start] + part * sizeof(Words);
      any |= hits[part] = equal_bytes(bytes + needle.rarest, rarest, case_bit) &
                          equal_bytes(bytes + needle.second_rarest, second_rarest, case_bit);
    }
    if ((any[0] | any[1]) == 0) [[likely]] {
      continue;
    }
    // Each product gathers the lowest bits of eight bytes in its top byte.
    std::uint64_t places = 0;
    for (std::size_t word = 0; word < stride_bytes / 8; ++word) {
      places |= (hits[word / 2][word % 2] & 0x0101010101010101) * 0x0102040810204080 >> 56 << 8 * word;
    }
    for (; places != 0; places &= places - 1) {
      const auto place = start + std::countr_zero(places);
      if (std::equal(needle.text.begin(), needle.text.end(), text.data() + place, is_same)) {
        return place;
      }
    }
  }
  return std::string_view::npos;
}

std::size_t TextFinder::scan(std::string_view text, const Prefilter::Visit& visit) const {
  if (folds_case_ && has_rare_case_of_ascii(text)) {
    return 0;
  }
  const auto find_from = folds_case_ ? find<true> : find<false>;
  std::array<std::size_t, most_texts> next_places{};
  for (std::size_t start = 0; start < text.size();) {
    auto first = std::string_view::npos;
    for (std::size_t number = 0; number < needles_.size(); ++number) {
      auto& place = next_places.at(number);
      place = place > start ? place : find_from(needles_[number], text, start);
      first = std::min(first, place);
    }
    start = first < text.size() ? visit(first) : first;
  }
  return std::string_view::npos;
}

}  // namespace joyride::search
