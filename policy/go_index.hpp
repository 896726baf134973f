#pragma once

#include <string_view>

#include "policy/file_kinds.hpp"

namespace joyride::policy {

/// Follows one process. Go's package index takes the `lstat` of every file beside the sources, and has no use for that
/// of a document. Its cache of test results does, and comes into play once Go has looked for that cache's expiry.
class GoIndex {
 public:
  void note_read(std::string_view path) { is_over_ |= path.ends_with("/testexpire.txt"); }

  bool passes_over(std::string_view file_name) const {
    return !is_over_ && (is_document(file_name) || has_extension_in("json toml yaml yml", file_name));
  }

 private:
  bool is_over_ = false;
};

}  // namespace joyride::policy
