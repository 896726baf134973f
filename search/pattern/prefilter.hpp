#pragma once

#include <functional>
#include <memory>
#include <string_view>

#include "search/pattern/requirement.hpp"

struct hs_database;
struct hs_scratch;

namespace joyride::search {

constexpr std::size_t shortest_rare_text = 3;

/// Finds, with Hyperscan, the few lines in a long text that may match. Threads share it.
class Prefilter {
 public:
  struct Free {
    void operator()(hs_database* database) const;
    void operator()(hs_scratch* scratch) const;
  };

  /// Each thread brings its own, empty at first.
  using Scratch = std::unique_ptr<hs_scratch, Free>;

  /// Is given a place in a line, and returns where the next line starts, or npos to stop.
  using Visit = std::function<std::size_t(std::size_t)>;

  Prefilter(const Syntax& syntax, const Requirement& requirement);

  /// Visits, in order, each line that may match. Where filtering does not pay, it gives up, and returns the start of
  /// the lines that are left. Otherwise it returns npos.
  std::size_t scan(std::string_view text, Scratch& scratch, const Visit& visit) const;

 private:
  std::unique_ptr<hs_database, Free> database_;
};

}  // namespace joyride::search
