#include <array>

#include "search/index/signature_table.hpp"
#include "search/pattern/pattern.hpp"
#include "search/text_reader.hpp"
#include "tests/fuzz/targets.hpp"

namespace joyride::fuzz {
namespace {

// clang-format off
constexpr auto regex_pieces = std::to_array<std::string_view>({
    "abc", "ABC", "k", "s", "\u212a", "\u017f", "é", "É", "\xe9", "ß", "123", "\r", {"\0", 1}, "\n",
    "\\w", "\\d", "\\s", "\\W", "\\b", "\\B", "\\xe9", "[a-c]", "[^a]", "[ké]", "\\p{Lu}", ".", "^", "$",
    "(?i)", "(?-u)", "(?i:", "(", ")", "|", "?", "*", "+", "{0}", "{2}", "{3,}", "{1,3}", "{20}",
});
// clang-format on

/// Printable bytes and line ends stand for themselves, so that any syntax can come up and seeds can be read.
std::string spell_rare_bytes(std::string_view input) {
  std::string text;
  for (const char& byte : input) {
    text += search::is_printable(byte) || byte == '\n' ? std::string(1, byte) : spell({&byte, 1}, regex_pieces);
  }
  return text;
}

bool index_keeps(const search::Pattern& pattern, std::string_view block, bool is_binary) {
  static search::Signer signer;
  search::SignatureTable table;
  table.add(is_binary ? signer.sign_printable(block) : signer.sign(block), 0, is_binary);
  table.seal();
  std::vector<std::uint32_t> blocks;
  search::SignatureTable::Row row;
  table.find(search::IndexQuery(pattern.requirement()), row, blocks);
  return !blocks.empty();
}

bool prefilter_keeps(const search::Pattern& pattern, std::string_view text, std::size_t line_start,
                     std::size_t bytes_before) {
  search::Pattern::Progress progress{.bytes = bytes_before};
  const auto padded = std::string(text) + std::string(search::scan_padding, '\n');
  bool visited = false;
  const auto unfiltered = pattern.scan({padded.data(), text.size()}, progress, [&](std::size_t place) {
    const auto end = text.find('\n', place);
    visited |= end == text.find('\n', line_start);
    return end == std::string_view::npos ? text.size() : end + 1;
  });
  return visited || unfiltered <= line_start;
}

void require_no_lost_match(const GrepRequest& request, std::string_view text) {
  const search::Pattern pattern(request);
  auto matcher = pattern.new_matcher();
  for (auto rest = text; !rest.empty();) {
    const auto start = text.size() - rest.size();
    const auto block = take_until(rest, '\n');
    if (const auto line = block.substr(0, block.size() - (block.ends_with('\r') ? 1 : 0)); matcher.matches(line)) {
      require(matcher.match_start(line) <= line.size(), "the match starts outside its line", request.pattern, line);
      require(index_keeps(pattern, block, false), "the index loses a match", request.pattern, line);
      require(index_keeps(pattern, block, true), "the index loses a binary match", request.pattern, line);
      // A long search changes to another filter.
      for (const std::size_t bytes_before : {0, 1 << 30}) {
        require(prefilter_keeps(pattern, text, start, bytes_before), "the filter loses a match", request.pattern, line);
      }
    }
  }
}

}  // namespace

/// The input is a byte of options, a pattern, and the lines to search.
void try_index_query(std::string_view input) {
  if (input.empty()) {
    return;
  }
  const auto spelt = spell_rare_bytes(input.substr(1));
  std::string_view text = spelt;
  const GrepRequest request{.pattern = std::string(take_until(text, '\n')),
                            .fixed = (input[0] & 1) != 0,
                            .letter_case = (input[0] & 2) != 0 ? LetterCase::ignore : LetterCase::exact,
                            .whole_words = (input[0] & 4) != 0};
  try {
    require_no_lost_match(request, text);
  } catch (const Error& error) {
    require(std::string_view(error.what()).starts_with("bad pattern"), error.what());
  }
}

}  // namespace joyride::fuzz
