#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "search/letter_set.hpp"

namespace joyride::search {

/// Scores paths that hold a query's characters in order, whatever their case. The work on a folder is done once for
/// all the names in it. For one thread.
class FuzzyScorer {
 public:
  explicit FuzzyScorer(std::string_view query);

  bool is_empty() const { return query_.empty(); }

  /// `folder` is empty or ends in a slash, and must outlive the calls about its names.
  void enter(std::string_view folder);

  /// A test that most names fail, at next to no cost.
  bool may_match(LetterSet name_letters) const { return (letters_from_[found_in_folder_] & ~name_letters) == 0; }

  std::optional<int> score(std::string_view name, bool is_folder);

 private:
  /// The best ways to match the query up to one of its characters.
  struct Cell {
    int best;    ///< ending anywhere so far
    int latest;  ///< ending just before `latest_end`
    int latest_end;
  };

  std::size_t found_after(std::size_t found, std::string_view text) const;
  void advance(std::vector<Cell>& cells, std::string_view text, bool is_name) const;

  std::string query_;
  std::vector<LetterSet> letters_from_;
  std::array<std::vector<int>, 256> places_of_byte_;  ///< in the query, last first
  std::string_view folder_;
  std::size_t found_in_folder_ = 0;
  std::vector<Cell> after_folder_;  ///< empty until a name needs it
  std::vector<Cell> after_name_;
};

}  // namespace joyride::search
