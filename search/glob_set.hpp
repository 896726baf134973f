#pragma once

#include <string_view>
#include <vector>

#include "policy/wildcard.hpp"
#include "search/letter_set.hpp"

namespace joyride::search {

/// Globs as people write them: with braces, and matching at any depth if they have no slash.
class GlobSet {
 public:
  /// Throws an Error that names a bad glob.
  void add(std::string_view glob);

  bool is_empty() const { return globs_.empty(); }

  /// Whether a name with these letters could match. It rules out most names at a glance.
  bool admits_letters(LetterSet letters) const { return (required_letters_ & ~letters) == 0; }

  /// `name` is the last part of `path`.
  bool matches(std::string_view path, std::string_view name, bool is_folder) const {
    for (const auto& [wildcard, folders_only] : globs_) {
      if (wildcard.admits_name(name) && (is_folder || !folders_only) &&
          (wildcard.depends_on_name_only() || wildcard.matches(path))) {
        return true;
      }
    }
    return false;
  }

  /// Whether a path inside this folder could match.
  bool admits_folder(std::string_view folder) const;

  /// Whether a path that ends in this name could match.
  bool admits_name(std::string_view name) const;

 private:
  struct Glob {
    policy::Wildcard wildcard;
    bool folders_only;
  };

  std::vector<Glob> globs_;
  LetterSet required_letters_ = ~LetterSet{0};
};

}  // namespace joyride::search
