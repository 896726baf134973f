#pragma once

#include <optional>

#include "search/file_filter.hpp"
#include "search/file_searcher.hpp"
#include "search/scan_source.hpp"

namespace joyride::search {

/// One grep, in two steps, so that a cached result can be looked for between them.
class Grep {
 public:
  /// Checks the request and gets its scan. Both arguments must outlive this.
  Grep(const GrepRequest& request, ScanSource& source, std::stop_token stop);

  /// Changes whenever a file that the search covers does. Nothing if that cannot be promised.
  std::optional<policy::Digest> fingerprint() const { return scope_ ? scope_->fingerprint() : std::nullopt; }

  GrepResult run();

 private:
  std::vector<Candidate> select(const Scope& scope) const;
  std::vector<Candidate> select(const Scope& scope, const Scope::Slice& slice, const IndexQuery& query) const;
  GrepResult search(int root, const std::vector<Candidate>& candidates, ScanFacts facts) const;

  const GrepRequest& request_;
  ScanSource& source_;
  std::stop_token stop_;
  Pattern pattern_;
  FileFilter filter_;
  std::optional<Scope> scope_;  ///< none if the path is a file
};

}  // namespace joyride::search
