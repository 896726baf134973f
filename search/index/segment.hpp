#pragma once

#include <array>
#include <atomic>
#include <stop_token>
#include <vector>

#include "search/index/signature_table.hpp"
#include "search/scan/listing.hpp"
#include "search/text_reader.hpp"

namespace joyride::search {

/// Which files of a scan are worth indexing. Each value takes in those before it.
enum class IndexScope : std::uint8_t { nothing, own_files, node_modules_too };

/// What the index knows about one file's part in a search.
struct IndexAnswer {
  bool may_match = true;
  bool binary = false;
  std::uint64_t stamp = 0;        ///< of the file that the answer is true of; zero if unknown
  std::vector<FileSpan> spans{};  ///< where the matches are, if not anywhere
};

/// The index of one page's files. It holds hashes and offsets, and no text.
class Segment {
 public:
  struct Source {
    int root;
    IndexScope scope;
    std::size_t block_bytes;
    std::atomic<std::int64_t>& room;  ///< bytes; once it is used up, files are left out
    std::stop_token stop;
  };

  Segment(const Page& page, const Source& source);

  bool covers(const Page& page, IndexScope scope) const {
    return page.id == page_ && (scope <= scope_ || !left_out_node_modules_);
  }

  std::size_t bytes() const;

  /// Answers for the files of this segment's page, or of a later form of it.
  class Reader {
   public:
    Reader(const Segment& segment, const IndexQuery& query);

    /// Whether no file on the page can match, as far as the change feed knows.
    bool rules_out(const Page& page) const {
      return blocks_.empty() && page.id == segment_.page_ && segment_.has_every_file_;
    }

    /// Entries must come in order.
    IndexAnswer answer(const Entry& entry);

   private:
    const Segment& segment_;
    std::vector<std::uint32_t> blocks_;
    std::size_t next_block_ = 0;
    std::size_t next_file_ = 0;
  };

 private:
  struct File {
    Id id;
    std::uint64_t stamp;
    std::uint32_t first_block;
    std::uint32_t end_block;
    bool binary;
    bool seekable;
  };

  struct Block {
    std::uint32_t start;
    std::uint32_t first_line;
  };

  bool add_file(Id id, TextReader& reader, Signer& signer, const Source& source);

  Id page_;
  IndexScope scope_;
  bool left_out_node_modules_ = false;
  bool has_every_file_ = true;
  std::vector<File> files_;
  std::vector<Block> blocks_;
  std::array<SignatureTable, largest_signature_order - smallest_signature_order + 1> tables_;
};

}  // namespace joyride::search
