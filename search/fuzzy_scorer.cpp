#include "search/fuzzy_scorer.hpp"

#include <algorithm>

namespace joyride::search {
namespace {

// People type the starts of words, and runs of letters, mostly from the file's own name.
namespace points {
constexpr int start_of_part = 36;  // after a slash
constexpr int start_of_word = 28;  // after punctuation, or a capital after a small letter
constexpr int continuing = 32;
constexpr int in_name = 3;
constexpr int end_of_stem = 20;  // the query ends where the name does, or at a dot
constexpr int jump = -12;
constexpr int folder = -10;
constexpr int each_path_byte = -1;
constexpr int impossible = -1'000'000;
}  // namespace points

bool is_small_letter(char byte) {
  return byte >= 'a' && byte <= 'z';
}

int points_for_place(char before, char byte) {
  if (before == '/') {
    return points::start_of_part;
  }
  const bool after_punctuation = before == '_' || before == '-' || before == '.' || before == ' ';
  return after_punctuation || (is_small_letter(before) && !is_small_letter(byte)) ? points::start_of_word : 0;
}

}  // namespace

FuzzyScorer::FuzzyScorer(std::string_view query) {
  for (const char byte : query.substr(query.starts_with("./") ? 2 : 0)) {
    if (byte != ' ' && byte != '\t') {
      query_ += policy::ascii_lower(byte);
    }
  }
  letters_from_.resize(query_.size() + 1);
  for (int place = static_cast<int>(query_.size()) - 1; place >= 0; --place) {
    const char byte = query_[place];
    letters_from_[place] = letters_from_[place + 1] | letters_of({&byte, 1});
    places_of_byte_[byte & 0xff].push_back(place);
    if (is_small_letter(byte)) {
      places_of_byte_[byte - 'a' + 'A'].push_back(place);
    }
  }
}

std::size_t FuzzyScorer::found_after(std::size_t found, std::string_view text) const {
  // No byte of a path equals the NUL after the query, so this stops there.
  for (const char byte : text) {
    found += policy::ascii_lower(byte) == query_[found] ? 1 : 0;
  }
  return found;
}

void FuzzyScorer::enter(std::string_view folder) {
  folder_ = folder;
  found_in_folder_ = found_after(0, folder);
  after_folder_.clear();
}

void FuzzyScorer::advance(std::vector<Cell>& cells, std::string_view text, bool is_name) const {
  const int offset = is_name ? static_cast<int>(folder_.size()) : 0;
  const int last_place = static_cast<int>(query_.size()) - 1;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const int at = offset + static_cast<int>(i);
    for (const int place : places_of_byte_[text[i] & 0xff]) {
      const int for_place = points_for_place(i == 0 ? '/' : text[i - 1], text[i]);
      int score = for_place;
      if (place > 0) {
        const auto& before = cells[place - 1];
        score = std::max(
            before.best + points::jump + for_place,
            before.latest_end == at ? before.latest + std::max(for_place, points::continuing) : points::impossible);
      }
      if (is_name) {
        const bool ends_stem = place == last_place && (i + 1 == text.size() || text[i + 1] == '.');
        score += points::in_name + (ends_stem ? points::end_of_stem : 0);
      }
      cells[place] = {std::max(cells[place].best, score), score, at + 1};
    }
  }
}

std::optional<int> FuzzyScorer::score(std::string_view name, bool is_folder) {
  const int for_path =
      points::each_path_byte * static_cast<int>(folder_.size() + name.size()) + (is_folder ? points::folder : 0);
  if (query_.empty()) {
    return for_path;
  }
  if (found_in_folder_ < query_.size() && found_after(found_in_folder_, name) < query_.size()) {
    return std::nullopt;
  }
  if (after_folder_.empty()) {
    after_folder_.assign(query_.size(), {points::impossible, points::impossible, -1});
    advance(after_folder_, folder_, false);
  }
  after_name_ = after_folder_;
  advance(after_name_, name, true);
  return after_name_.back().best + for_path;
}

}  // namespace joyride::search
