#include "search/pattern/requirement.hpp"

#include <algorithm>
#include <optional>
#include <set>
#include <utility>

#include "policy/words.hpp"

namespace joyride::search {
namespace {

using Spellings = std::set<std::string>;

constexpr std::size_t most_class_members = 4;
constexpr std::size_t most_spellings = 16;
constexpr std::size_t most_copies = 16;

/// Either all the texts that a node matches, or what is known about them.
struct Summary {
  std::optional<Spellings> exact{};
  Requirement required{};

  Requirement as_requirement() && {
    if (!exact) {
      return std::move(required);
    }
    Requirement any{exact->contains("") ? Requirement::Kind::all : Requirement::Kind::any};
    for (const auto& text : exact->contains("") ? Spellings() : *exact) {
      any.children.push_back({.kind = Requirement::Kind::text, .text = text});
    }
    return any;
  }
};

bool is_within_run_class(const CharacterSet& set, std::size_t number) {
  for (const auto [first, last] : set.ranges()) {
    for (auto character = first; character <= std::min(last, last_ascii); ++character) {
      if (!is_in_run_class(number, character)) {
        return false;
      }
    }
  }
  return true;
}

RunLengths runs_in(const Node& sequence) {
  RunLengths longest{};
  for (std::size_t number = 0; number < longest.size(); ++number) {
    std::size_t run = 0;
    for (const auto& child : sequence.children) {
      const auto& atom = child.kind == Node::Kind::repeat ? child.children.front() : child;
      run = atom.kind == Node::Kind::character && is_within_run_class(atom.set, number) ? run + child.least : 0;
      longest[number] = static_cast<std::uint8_t>(std::clamp<std::size_t>(run, longest[number], UINT8_MAX));
    }
  }
  return longest;
}

class Summariser {
 public:
  explicit Summariser(bool folds_case) : folds_case_(folds_case) {}

  Summary of(const Node& node) const {
    switch (node.kind) {
      case Node::Kind::character:
        return of_character(node.set);
      case Node::Kind::sequence:
        return of_sequence(node);
      case Node::Kind::choice:
        return of_choice(node);
      case Node::Kind::repeat:
        return of_repeat(node);
      default:
        return {Spellings{""}};
    }
  }

 private:
  Summary of_character(const CharacterSet& set) const {
    if (set.size() > most_class_members || set.size() == 0) {
      return {};
    }
    Spellings spellings;
    for (const auto [first, last] : set.ranges()) {
      for (auto character = first; character <= last; ++character) {
        const auto byte = static_cast<char>(character);
        if (character <= UINT8_MAX) {  // ASCII, or the spelling in Latin-1
          spellings.emplace(1, folds_case_ ? policy::ascii_lower(byte) : byte);
        }
        if (character > last_ascii && !(folds_case_ && (character == kelvin_sign || character == long_s))) {
          spellings.insert(utf8_of(character));
        }
      }
    }
    return spellings.empty() ? Summary{} : Summary{spellings};
  }

  /// Joins neighbours into longer texts while there are few enough of them.
  static Summary in_a_row(std::vector<Summary> parts) {
    Summary whole;
    Summary stretch{Spellings{""}};
    for (auto& part : parts) {
      if (part.exact && stretch.exact && stretch.exact->size() * part.exact->size() <= most_spellings) {
        Spellings joined;
        for (const auto& head : *stretch.exact) {
          for (const auto& tail : *part.exact) {
            joined.insert(head + tail);
          }
        }
        stretch.exact = std::move(joined);
      } else {
        whole.required.children.push_back(std::exchange(stretch, std::move(part)).as_requirement());
      }
    }
    if (whole.required.children.empty()) {
      return stretch;
    }
    whole.required.children.push_back(std::move(stretch).as_requirement());
    return whole;
  }

  Summary of_sequence(const Node& node) const {
    std::vector<Summary> parts;
    parts.reserve(node.children.size());
    for (const auto& child : node.children) {
      parts.push_back(of(child));
    }
    auto summary = in_a_row(std::move(parts));
    if (!summary.exact) {
      summary.required.children.push_back({.kind = Requirement::Kind::runs, .runs = runs_in(node)});
    }
    return summary;
  }

  Summary of_choice(const Node& node) const {
    Summary choice{Spellings(), {Requirement::Kind::any}};
    for (const auto& child : node.children) {
      auto branch = of(child);
      if (choice.exact && branch.exact && choice.exact->size() + branch.exact->size() <= most_spellings) {
        choice.exact->insert(branch.exact->begin(), branch.exact->end());
      } else {
        choice.exact.reset();
      }
      choice.required.children.push_back(std::move(branch).as_requirement());
    }
    return choice;
  }

  Summary of_repeat(const Node& node) const {
    const auto& child = node.children.front();
    auto once = of(child);
    if (node.least == 0) {
      if (node.most > 1 || !once.exact) {
        return {};
      }
      once.exact->emplace();
      return {once.exact};
    }
    const auto copies = child.kind == Node::Kind::character ? std::min(node.least, most_copies) : 1;
    auto repeated = in_a_row(std::vector(copies, once));
    return copies == node.most ? repeated : Summary{.required = {.children = {std::move(repeated).as_requirement()}}};
  }

  bool folds_case_;
};

/// Replaces each group of one by its member.
void tidy(Requirement& requirement, bool folds_case) {
  while (requirement.children.size() == 1) {
    auto only = std::move(requirement.children.front());
    requirement = std::move(only);
  }
  requirement.folds_case = folds_case;
  for (auto& child : requirement.children) {
    tidy(child, folds_case);
  }
}

}  // namespace

Requirement requirement_of(const Syntax& syntax) {
  auto requirement = Summariser(syntax.folds_case).of(syntax.root).as_requirement();
  tidy(requirement, syntax.folds_case);
  return requirement;
}

std::size_t shortest_length(const std::vector<std::string>& texts) {
  return texts.empty() ? 0 : std::ranges::min_element(texts, {}, &std::string::size)->size();
}

std::vector<std::string> best_texts(const Requirement& requirement) {
  if (requirement.kind == Requirement::Kind::text) {
    return {requirement.text};
  }
  std::vector<std::string> best;
  for (const auto& child : requirement.children) {
    auto texts = best_texts(child);
    if (requirement.kind == Requirement::Kind::all) {
      if (shortest_length(texts) > shortest_length(best)) {
        best = std::move(texts);
      }
    } else if (texts.empty()) {
      return {};
    } else {
      std::ranges::move(texts, std::back_inserter(best));
    }
  }
  return best;
}

}  // namespace joyride::search
