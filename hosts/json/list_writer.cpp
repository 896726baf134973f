#include "hosts/json/list_writer.hpp"

#include <algorithm>

namespace joyride::hosts {
namespace {

/// JavaScript parses this much in about a millisecond.
constexpr std::size_t block_bytes = 256 * 1024UL;

bool stands_for_itself(unsigned char byte) {
  return byte >= ' ' && byte < 0x80 && byte != '"' && byte != '\\';
}

}  // namespace

ListWriter& ListWriter::next_item() {
  if (block_.size() >= block_bytes) {
    end_block();
  }
  return *this;
}

ListWriter& ListWriter::close(char bracket) {
  needs_comma_ = false;
  return literal({&bracket, 1});
}

ListWriter& ListWriter::field(std::string_view name) {
  open('"').block_.append(name).append("\":");
  return *this;
}

ListWriter& ListWriter::text(std::string_view bytes) {
  const auto quote = open('"').block_.size() - 1;
  for (auto rest = bytes;;) {
    const auto* special = std::ranges::find_if_not(rest, [](char byte) { return stands_for_itself(byte); });
    block_.append(rest.data(), special - rest.data());
    if (special == rest.end()) {
      return close('"');
    }
    if (*special != '\t' && *special != '"' && *special != '\\') {
      // Source code has few other special bytes, so they are left to the library.
      block_.resize(quote);
      return literal(to_line(encode_text(std::string(bytes))));
    }
    block_ += '\\';
    block_ += *special == '\t' ? 't' : *special;
    rest = {special + 1, rest.end()};
  }
}

Json ListWriter::finish() && {
  if (!block_.empty()) {
    end_block();
  }
  return std::move(blocks_);
}

ListWriter& ListWriter::token(std::string_view json, bool ends_value) {
  if (needs_comma_) {
    block_ += ',';
  }
  block_ += json;
  needs_comma_ = ends_value;
  return *this;
}

void ListWriter::end_block() {
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(block_.data());
  blocks_.push_back(Json::binary({bytes, bytes + block_.size()}));
  block_.clear();
  needs_comma_ = false;
}

}  // namespace joyride::hosts
