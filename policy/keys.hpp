#pragma once

#include <string>

#include "policy/digest.hpp"

namespace joyride::policy {

enum class KeySpace : std::uint8_t {
  command_result,
  grep_result,
  verification,
  scratch_artifact,
  file_metadata,
  diff,
  task_local,
};

/// Names a piece of work within a task. Inputs that can change belong in the proof, so that a miss can say which did.
struct Key {
  KeySpace space;
  Digest digest;

  /// `joyride:<namespace>:<sha256>`
  std::string text() const;
};

namespace detail {
void add_part(Hasher& hasher, const auto& part) {
  if constexpr (requires { hasher.add(part); }) {
    hasher.add(part);
  } else {
    hasher.add(part.size());
    for (const auto& element : part) {
      add_part(hasher, element);
    }
  }
}
}  // namespace detail

/// Takes texts, numbers, digests and lists of them.
Digest digest_of(const auto&... parts) {
  Hasher hasher;
  (detail::add_part(hasher, parts), ...);
  return hasher.finish();
}

Key make_key(KeySpace space, const auto&... parts) {
  return {space, digest_of(static_cast<int>(space), parts...)};
}

}  // namespace joyride::policy
