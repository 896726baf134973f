#include "search/index/signature_table.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace joyride::search {
namespace {

void for_each_column(const std::vector<std::uint8_t>& row, const auto& visit) {
  for (std::size_t strip = 0; strip < row.size(); ++strip) {
    for (unsigned bits = row[strip]; bits != 0; bits &= bits - 1) {
      visit(strip * 8 + std::countr_zero(bits));
    }
  }
}

std::uint8_t bit_of_column(std::size_t column) {
  return static_cast<std::uint8_t>(1U << column % 8);
}

}  // namespace

IndexQuery::IndexQuery(const Requirement& requirement)
    : kind(requirement.kind),
      children(requirement.children.begin(), requirement.children.end()),
      bits(signature_bits_of(requirement.text, requirement.folds_case)),
      printable(std::ranges::all_of(requirement.text, is_printable)),
      runs(requirement.runs) {}

void SignatureTable::add(const Signature& signature, std::uint32_t block, bool printable_only) {
  height_ = signature.bits.size();
  const auto bit = bit_of_column(columns_.size());
  if (bit == 1) {
    cells_.resize(cells_.size() + height_);
    printable_only_.push_back(0);
  }
  const auto strip = std::span(cells_).last(height_);
  std::transform(strip.begin(), strip.end(), signature.bits.begin(), strip.begin(),
                 [bit](std::uint8_t cell, std::uint8_t set) { return static_cast<std::uint8_t>(cell | (-set & bit)); });
  printable_only_.back() |= printable_only ? bit : 0;
  columns_.push_back({block, signature.runs});
}

void SignatureTable::seal() {
  constexpr std::size_t band = 64;  // rows that are turned together, one cache line of each strip
  const auto width = printable_only_.size();
  std::vector<std::uint8_t> rows(cells_.size());
  for (std::size_t top = 0; top < height_; top += band) {
    for (std::size_t strip = 0; strip < width; ++strip) {
      const auto* from = &cells_[strip * height_ + top];
      auto* to = &rows[top * width + strip];
      for (std::size_t row = 0; row < band; ++row) {
        to[row * width] = from[row];
      }
    }
  }
  cells_ = std::move(rows);
  columns_.shrink_to_fit();
}

void SignatureTable::find(const IndexQuery& query, Row& row, std::vector<std::uint32_t>& blocks) const {
  if (columns_.empty()) {
    return;
  }
  row.assign(printable_only_.size(), UINT8_MAX);
  row.back() = static_cast<std::uint8_t>(2 * bit_of_column(columns_.size() - 1) - 1);
  narrow(query, row);
  for_each_column(row, [&](std::size_t column) { blocks.push_back(columns_[column].block); });
}

void SignatureTable::narrow(const IndexQuery& query, Row& row) const {
  switch (query.kind) {
    case Requirement::Kind::text:
      return narrow_by_text(query, row);
    case Requirement::Kind::runs:
      return for_each_column(row, [&](std::size_t column) {
        if (!std::ranges::equal(columns_[column].runs, query.runs, std::greater_equal<>())) {
          row[column / 8] ^= bit_of_column(column);
        }
      });
    case Requirement::Kind::all:
      for (const auto& child : query.children) {
        narrow(child, row);
      }
      return;
    case Requirement::Kind::any:
      const auto before = std::exchange(row, Row(row.size()));
      Row branch;
      for (const auto& child : query.children) {
        narrow(child, branch = before);
        std::ranges::transform(row, branch, row.begin(), [](std::uint8_t one, std::uint8_t other) {
          return static_cast<std::uint8_t>(one | other);
        });
      }
  }
}

void SignatureTable::narrow_by_text(const IndexQuery& query, Row& row) const {
  const auto width = row.size();
  const auto unknown = query.printable ? Row() : row;
  for (const auto bit : query.bits) {
    const auto* cells = &cells_[(bit & (height_ - 1)) * width];
    auto* remaining = row.data();
    std::uint8_t any = 0;
    for (std::size_t strip = 0; strip < width; ++strip) {
      any |= remaining[strip] &= cells[strip];
    }
    if (any == 0) {
      break;
    }
  }
  for (std::size_t strip = 0; strip < unknown.size(); ++strip) {
    row[strip] |= static_cast<std::uint8_t>(unknown[strip] & printable_only_[strip]);
  }
}

}  // namespace joyride::search
