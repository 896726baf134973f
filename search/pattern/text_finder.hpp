#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "search/pattern/prefilter.hpp"

namespace joyride::search {

/// Finds the lines that hold one of a few texts. Unlike the prefilter it takes no time to prepare, which decides the
/// speed of a search that the index has narrowed.
class TextFinder {
 public:
  static constexpr std::size_t most_texts = 16;

  /// No text may be empty, and they are in lower case if `folds_case`.
  TextFinder(const std::vector<std::string>& texts, bool folds_case);

  std::size_t size() const { return needles_.size(); }

  /// As Prefilter::scan, for a piece from a TextReader: it reads into the padding.
  std::size_t scan(std::string_view text, const Prefilter::Visit& visit) const;

 private:
  /// It is compared in whole only where its two rarest bytes are in place.
  struct Needle {
    std::string text;
    std::size_t rarest;
    std::size_t second_rarest;
  };

  /// Its first place from `start` on, which may lie in the padding.
  template <bool FoldsCase>
  static std::size_t find(const Needle& needle, std::string_view text, std::size_t start);

  std::vector<Needle> needles_;
  bool folds_case_;
};

}  // namespace joyride::search
