#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "policy/digest.hpp"

namespace joyride::policy {

/// What a result can tell about a path. Each aspect includes the path's absence.
enum class Aspect : std::uint8_t {
  kind,      ///< type and permissions, and the target of a link
  metadata,  ///< all that `ls -l` shows
  identity,  ///< the very same file, untouched: content is read only while `stat` is too new to trust
  content,   ///< kind and bytes
  listing,   ///< kind, and the names and types in a folder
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
};

/// The paths that a result depends on.
class PathFacts {
 public:
  void add(PathFact fact) {
    bytes_ += sizeof fact + fact.path.size();
    facts_.push_back(std::move(fact));
  }

  /// Calls `visit(const PathFact&)` until it returns false.
  void for_each(auto&& visit) const {
    for (const auto& fact : facts_) {
      if (!visit(fact)) {
        return;
      }
    }
  }

  std::size_t size() const { return facts_.size(); }
  std::size_t bytes() const { return bytes_; }

 private:
  std::vector<PathFact> facts_;
  std::size_t bytes_ = 0;
};

}  // namespace joyride::policy
