#pragma once

#include <cstdint>
#include <vector>

#include "search/index/signature.hpp"
#include "search/pattern/requirement.hpp"

namespace joyride::search {

/// A requirement with its texts hashed, once for all tables.
struct IndexQuery {
  explicit IndexQuery(const Requirement& requirement);

  Requirement::Kind kind;
  std::vector<IndexQuery> children;
  std::vector<std::uint16_t> bits;
  bool printable;
  RunLengths runs;
};

/// Signatures of one size, stored with each one as a column. A query reads only the rows of its own bits.
class SignatureTable {
 public:
  void add(const Signature& signature, std::uint32_t block, bool printable_only);

  /// Ends the adding, and allows queries.
  void seal();

  /// One bit for each column.
  using Row = std::vector<std::uint8_t>;

  /// Appends the blocks that may meet the query. `row` is scratch.
  void find(const IndexQuery& query, Row& row, std::vector<std::uint32_t>& blocks) const;

  std::size_t bytes() const { return cells_.size() + columns_.size() * sizeof(Column); }

 private:
  struct Column {
    std::uint32_t block;
    RunLengths runs;
  };

  void narrow(const IndexQuery& query, Row& row) const;
  void narrow_by_text(const IndexQuery& query, Row& row) const;

  std::size_t height_ = 0;
  std::vector<Column> columns_;
  Row printable_only_;
  std::vector<std::uint8_t> cells_;  ///< in strips of eight columns until sealed, and then in rows
};

}  // namespace joyride::search
