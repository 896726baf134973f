#include "search/glob_set.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "joyride/error.hpp"

namespace joyride::search {
namespace {

constexpr std::size_t most_alternatives = 1024;

/// Spells out the braces of one glob.
class BraceExpander {
 public:
  explicit BraceExpander(std::string_view glob) : glob_(glob), rest_(glob) {}

  std::vector<std::string> expand() { return sequence(0); }

  [[noreturn]] void fail(const std::string& cause) const {
    throw Error("bad glob \"" + std::string(glob_) + "\": " + cause);
  }

 private:
  std::string take(std::size_t length) {
    const auto text = rest_.substr(0, length);
    rest_.remove_prefix(text.size());
    return std::string(text);
  }

  /// An escape or a class is taken whole, since a brace or comma in it is no syntax.
  std::size_t plain_length() const {
    return rest_.front() == '[' ? policy::Wildcard::set_length(rest_) : rest_.front() == '\\' ? 2 : 1;
  }

  std::vector<std::string> sequence(std::size_t depth) {
    std::vector<std::string> heads{""};
    while (!rest_.empty() && (depth == 0 || (rest_.front() != ',' && rest_.front() != '}'))) {
      const auto tails = rest_.front() == '{' ? choice(depth + 1) : std::vector{take(plain_length())};
      check_count(heads.size() * tails.size());
      for (const auto& head : std::exchange(heads, {})) {
        std::ranges::transform(tails, std::back_inserter(heads), [&](const auto& tail) { return head + tail; });
      }
    }
    return heads;
  }

  std::vector<std::string> choice(std::size_t depth) {
    std::vector<std::string> alternatives;
    while (take(1) != "}") {
      check_count(depth + alternatives.size());
      std::ranges::move(sequence(depth), std::back_inserter(alternatives));
      if (rest_.empty()) {
        fail("a { is never closed");
      }
    }
    return alternatives;
  }

  void check_count(std::size_t count) const {
    if (count > most_alternatives) {
      fail("it has more than " + std::to_string(most_alternatives) + " alternatives");
    }
  }

  std::string_view glob_;
  std::string_view rest_;
};

}  // namespace

void GlobSet::add(std::string_view glob) {
  BraceExpander expander(glob);
  for (auto& text : expander.expand()) {
    const bool folders_only = text.ends_with('/');
    text.resize(text.size() - (folders_only ? 1 : 0));
    if (text.starts_with("../")) {
      expander.fail("it must lie inside the searched path");
    }
    const auto slash = text.find('/');
    const bool names_top = text.starts_with('/') || text.starts_with("./");
    const auto anchored = slash == std::string::npos ? "**/" + text : text.substr(names_top ? slash + 1 : 0);
    auto wildcard = policy::Wildcard::parse(anchored, policy::Wildcard::Unit::character);
    if (!wildcard || glob.empty()) {
      expander.fail(glob.empty() ? "it is empty" : "a [ is never closed, a class is unknown, or it ends in a lone \\");
    }
    required_letters_ &= letters_of(wildcard->required_bytes());
    globs_.push_back({std::move(*wildcard), folders_only});
  }
}

bool GlobSet::admits_name(std::string_view name) const {
  return std::ranges::any_of(globs_, [&](const Glob& glob) { return glob.wildcard.admits_name(name); });
}

bool GlobSet::admits_folder(std::string_view folder) const {
  return std::ranges::any_of(globs_, [&](const Glob& glob) { return glob.wildcard.admits_folder(folder); });
}

}  // namespace joyride::search
