#include "search/index/segment.hpp"

#include <algorithm>
#include <bit>

#include "search/parallel.hpp"
#include "workspace/file_stamp.hpp"

namespace joyride::search {
namespace {

constexpr off_t largest_indexed_file = 1 << 30;

/// The words of a licence notice are in most files. With a block of their own, the rest need not be read for them.
constexpr std::size_t head_bytes = 512;
constexpr std::size_t smallest_file_with_a_head = 4096;

/// Whole lines, and all of them if less than half a block would be left.
std::string_view first_block_of(std::string_view text, std::size_t block_bytes) {
  const auto end = text.size() < block_bytes * 3 / 2 ? std::string_view::npos : text.find('\n', block_bytes);
  return end == std::string_view::npos ? text : text.substr(0, end + 1);
}

}  // namespace

Segment::Segment(const Page& page, const Source& source) : page_(page.id), scope_(source.scope) {
  TextReader reader;
  Signer signer;
  for (const auto& entry : page.entries) {
    if (entry.type != EntryType::file) {
      continue;
    }
    const bool is_wanted = !entry.traits.in_node_modules || scope_ == IndexScope::node_modules_too;
    left_out_node_modules_ |= !is_wanted;
    has_every_file_ &= is_wanted && source.room > 0 && reader.open(source.root, page.path(entry).data()) &&
                       add_file(entry.id, reader, signer, source);
  }
  files_.shrink_to_fit();
  blocks_.shrink_to_fit();
  std::ranges::for_each(tables_, &SignatureTable::seal);
}

bool Segment::add_file(Id id, TextReader& reader, Signer& signer, const Source& source) {
  const auto& status = reader.status();
  if (status.st_size > largest_indexed_file) {
    return false;
  }
  // The clock is read before the bytes are, so a write that they lack will move the stamp.
  const auto stamp =
      workspace::is_old_enough_to_trust(status, workspace::file_time_now()) ? workspace::stamp_of(status) : 0;
  const auto first_block = static_cast<std::uint32_t>(blocks_.size());
  Block block{0, 1};
  for (auto piece = reader.next(); !piece.empty(); piece = reader.next()) {
    pass_checkpoint(source.stop);
    while (!piece.empty()) {
      const bool is_head = block.start == 0 && piece.size() > smallest_file_with_a_head;
      const auto text = first_block_of(piece, is_head ? head_bytes : source.block_bytes);
      piece.remove_prefix(text.size());
      const auto signature = reader.has_seen_nul() ? signer.sign_printable(text) : signer.sign(text);
      auto& table = tables_.at(std::countr_zero(signature.bits.size()) - smallest_signature_order);
      const auto bytes_before = table.bytes();
      table.add(signature, static_cast<std::uint32_t>(blocks_.size()), reader.has_seen_nul());
      blocks_.push_back(block);
      if ((source.room -= static_cast<std::int64_t>(table.bytes() - bytes_before + sizeof block)) <= 0) {
        return false;
      }
      block.start = static_cast<std::uint32_t>(reader.offset() - piece.size());
      block.first_line += piece.empty() && reader.is_at_end() ? 0 : static_cast<std::uint32_t>(count_line_breaks(text));
    }
  }
  if (!reader.has_failed()) {
    source.room -= sizeof(File);
    files_.push_back({id, stamp, first_block, static_cast<std::uint32_t>(blocks_.size()), reader.has_seen_nul(),
                      !reader.is_utf16()});
  }
  return !reader.has_failed();
}

std::size_t Segment::bytes() const {
  auto bytes = files_.size() * sizeof(File) + blocks_.size() * sizeof(Block);
  for (const auto& table : tables_) {
    bytes += table.bytes();
  }
  return bytes;
}

Segment::Reader::Reader(const Segment& segment, const IndexQuery& query) : segment_(segment) {
  SignatureTable::Row row;
  for (const auto& table : segment.tables_) {
    table.find(query, row, blocks_);
  }
  std::ranges::sort(blocks_);
}

IndexAnswer Segment::Reader::answer(const Entry& entry) {
  const auto files = std::span(segment_.files_).subspan(next_file_);
  // An entry that is newer than the page would only be looked for in vain.
  const auto file = entry.id > segment_.page_ ? files.end() : std::ranges::find(files, entry.id, &File::id);
  if (file == files.end()) {
    return {};
  }
  next_file_ += file - files.begin() + 1;
  IndexAnswer answer{.may_match = false, .binary = file->binary, .stamp = file->stamp};
  for (; next_block_ < blocks_.size() && blocks_[next_block_] < file->end_block; ++next_block_) {
    const auto number = blocks_[next_block_];
    answer.may_match |= number >= file->first_block;
    if (number < file->first_block || !file->seekable || file->end_block - file->first_block == 1) {
      continue;
    }
    const auto& block = segment_.blocks_[number];
    if (answer.spans.empty() || answer.spans.back().end != block.start) {
      answer.spans.push_back({.start = block.start, .first_line = block.first_line});
    }
    answer.spans.back().end = number + 1 < file->end_block ? segment_.blocks_[number + 1].start : FileSpan().end;
  }
  return answer;
}

}  // namespace joyride::search
