#include "policy/git_arguments.hpp"

#include <algorithm>

#include "policy/words.hpp"

namespace joyride::policy {

bool is_repeatable_format(std::string_view format) {
  for (const std::string_view word : {":relative", ":human", ":auto", "signature", "describe"}) {
    if (contains(format, word)) {
      return false;
    }
  }
  const auto pieces = split(format, '%');
  return std::none_of(pieces.begin() + 1, pieces.end(), [](std::string_view placeholder) {
    placeholder.remove_prefix(std::min(placeholder.find_first_not_of("+- "), placeholder.size()));
    return placeholder.starts_with('G') || lists("ar cr ah ch", placeholder.substr(0, 2));
  });
}

bool is_repeatable_date_style(std::string_view style) {
  if (style.ends_with("-local")) {
    style.remove_suffix(std::string_view("-local").size());
  }
  return style.starts_with("format:") || style.starts_with("format-local:") ||
         lists("default local iso iso8601 iso-strict iso8601-strict rfc rfc2822 short raw unix", style);
}

bool is_repeatable_revision(std::string_view operand) {
  if (operand.starts_with('/') || operand == "-" || std::ranges::count(split(operand, '/'), "..") > 0) {
    return false;
  }
  for (auto start = operand.find("@{"); start != std::string_view::npos; start = operand.find("@{")) {
    operand.remove_prefix(start + 2);
    const auto selector = operand.substr(0, operand.find('}'));
    if (!is_number(selector.substr(selector.starts_with('-') ? 1 : 0)) && !lists("u upstream push", selector)) {
      return false;
    }
  }
  return true;
}

std::string_view without_range_marks(std::string_view operand) {
  operand.remove_prefix(operand.starts_with('^') ? 1 : 0);
  return operand.substr(0, std::min({operand.find("^!"), operand.find("^@"), operand.find("^-")}));
}

}  // namespace joyride::policy
