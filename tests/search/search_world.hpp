#pragma once

#include <random>
#include <string>
#include <vector>

#include "search/scan_cache.hpp"
#include "tests/support/sandbox.hpp"

namespace joyride::testing {

using Texts = std::vector<std::string>;

/// A repository with a scan cache and a manual clock. The test plays the change feed.
class SearchWorld : public Sandbox {
 public:
  SearchWorld();

  search::ScanSettings settings;
  search::Watch watch = search::Watch::current;
  search::ScanTime now{};

  /// Made from `settings` at its first use.
  search::ScanCache& cache();
  void report(const std::string& relative, workspace::Change::Kind kind = workspace::Change::Kind::name);

  GlobResult glob(const GlobRequest& request);
  FindResult find(const FindRequest& request);
  GrepResult grep(const GrepRequest& request);
  Texts files(const ScanOptions& options = {.cache = ScanCaching::live});

  /// Asks for the index, and runs the background work to its end.
  void build_index();

  /// What a command prints as a list with NULs, sorted.
  Texts listed_by(const std::string& command) const;

 private:
  auto with_source(search::ScanNeed need, const auto& search);

  std::optional<search::ScanCache> cache_;
};

Texts paths_of(const auto& entries) {
  Texts paths;
  for (const auto& entry : entries) {
    paths.push_back(entry.path);
  }
  return paths;
}

/// As `rg -n` prints them.
Texts lines_of(const GrepResult& result);

class Dice {
 public:
  explicit Dice(unsigned seed) : random_(seed) {}

  std::size_t below(std::size_t count) { return random_() % count; }
  std::string pick(const Texts& choices) { return choices[below(choices.size())]; }

 private:
  std::mt19937 random_;
};

/// The seeds of a property test. JOYRIDE_TEST_ROUNDS multiplies their number, for a longer hunt.
std::vector<unsigned> seeds(unsigned count);

}  // namespace joyride::testing
