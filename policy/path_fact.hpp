#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>

#include "policy/digest.hpp"
#include "policy/wire.hpp"

namespace joyride::policy {

/// What a result can tell about a path. Each aspect includes the path's absence.
enum class Aspect : std::uint8_t {
  kind,            ///< type and permissions, and the target of a link
  metadata,        ///< all that `ls -l` shows
  identity,        ///< the very same file, untouched: content is read only while `stat` is too new to trust
  content,         ///< kind and bytes
  listing,         ///< kind, and the names and types in a folder
  dated_content,   ///< content and modification time
  public_listing,  ///< a listing without the tools' private paths
};

enum class Links : bool { keep, follow };

/// One aspect of one absolute path, as it was observed.
struct PathFact {
  std::string path;
  Aspect aspect;
  Links links;
  /// Sums up `stat`. While it is unchanged, so is the aspect. Absent if the file was too new to trust.
  std::optional<std::uint64_t> stamp;
  /// Sums up the aspect. Absent if only the stamp vouches for it.
  std::optional<Digest> state;
  /// The stamp that was too new to trust. It proves nothing, but another one shows a write.
  std::optional<std::uint64_t> young_stamp;
  /// The run made it, or it is in a tool's cache.
  bool is_product = false;
};

/// The paths that a result depends on, packed: a path keeps only what differs from the one before it.
class PathFacts {
 public:
  void add(const PathFact& fact);

  /// Calls `visit(const PathFact&)` until it returns false.
  void for_each(auto&& visit) const {
    PathFact fact{};
    for (WireReader reader(packed_); !reader.at_end();) {
      unpack_next(reader, fact);
      if (!visit(std::as_const(fact))) {
        return;
      }
    }
  }

  std::size_t size() const { return size_; }
  std::size_t bytes() const { return packed_.size(); }
  bool operator==(const PathFacts&) const = default;

  friend void fields(auto& archive, PathFacts& facts) { archive(facts.packed_, facts.last_path_, facts.size_); }

 private:
  static void unpack_next(WireReader& reader, PathFact& fact);

  std::string packed_;
  std::string last_path_;
  std::size_t size_ = 0;
};

}  // namespace joyride::policy
