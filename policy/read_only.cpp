#include "policy/read_only.hpp"

#include <utility>

#include "policy/allowlist.hpp"
#include "policy/git_arguments.hpp"
#include "policy/paths.hpp"
#include "policy/words.hpp"

namespace joyride::policy {
namespace {

using Arguments = std::span<const std::string>;

/// Reads a command's arguments as one form would.
class FormReader {
 public:
  FormReader(const ReadOnlyForm& form, Arguments arguments) : form_(form), rest_(arguments) {}

  /// What does not fit the form. Never a value or an operand, which could be a password.
  std::optional<std::string> misfit() {
    bool flags_ended = false;
    while (!rest_.empty()) {
      const std::string_view word = take();
      if (word == "--" && !flags_ended) {
        flags_ended = true;
      } else if (flags_ended || word.size() < 2 || !word.starts_with('-')) {
        if (!read_operand(word)) {
          return "an operand";
        }
      } else if (auto flag = word.starts_with("--") ? read_long_flag(word) : read_short_flags(word)) {
        return flag;
      }
    }
    return form_.needs_one_of.empty() || has_needed_flag_ ? std::nullopt : std::optional<std::string>("an operand");
  }

  std::vector<std::string> operands() && { return std::move(operands_); }

 private:
  const std::string& take() { return std::exchange(rest_, rest_.subspan(1)).front(); }

  bool admits(const std::string& flag) const {
    return std::ranges::any_of(form_.flags, [&](std::string_view list) { return lists(list, flag); });
  }

  bool read_operand(std::string_view word) {
    operands_.emplace_back(word);
    return form_.operands == Operands::paths || (form_.operands == Operands::revisions && is_repeatable_revision(word));
  }

  bool read_value(const std::string& flag, std::optional<std::string_view> value) {
    if (admits(flag + "=")) {
      // A next word that looks like a flag might be one to the program.
      if (!value && (rest_.empty() || rest_.front().starts_with('-'))) {
        return false;
      }
      value = value ? *value : take();
    } else if (!admits(flag + "?")) {
      return false;
    }
    if (value && flag == "--date") {
      return is_repeatable_date_style(*value);
    }
    return !value || !lists("--format --pretty --sort", flag) || is_repeatable_format(*value);
  }

  std::optional<std::string> read_long_flag(std::string_view word) {
    const auto equals = word.find('=');
    const std::string flag(word.substr(0, equals));
    const auto value = equals == std::string_view::npos ? std::nullopt : std::optional(word.substr(equals + 1));
    has_needed_flag_ |= lists(form_.needs_one_of, flag);
    const bool fits = (!value && !flag.ends_with('?') && admits(flag)) || read_value(flag, value);
    const bool could_be_a_pattern = flag.find_first_not_of("-abcdefghijklmnopqrstuvwxyz") != std::string::npos;
    return fits ? std::nullopt : std::optional(could_be_a_pattern ? "a flag" : flag);
  }

  std::optional<std::string> read_short_flags(std::string_view word) {
    if (is_number(word.substr(1)) && admits("-#")) {
      return std::nullopt;
    }
    for (std::size_t index = 1; index < word.size(); ++index) {
      const std::string flag{'-', word[index]};
      has_needed_flag_ |= lists(form_.needs_one_of, flag);
      if (!admits(flag)) {
        const auto value = index + 1 < word.size() ? std::optional(word.substr(index + 1)) : std::nullopt;
        return read_value(flag, value) ? std::nullopt : std::optional(flag);
      }
    }
    return std::nullopt;
  }

  const ReadOnlyForm& form_;
  Arguments rest_;
  std::vector<std::string> operands_;
  bool has_needed_flag_ = false;
};

struct GitOptions {
  Arguments rest;
  std::string folder{};
  std::string misfit{};
};

GitOptions read_git_options(Arguments arguments) {
  GitOptions options{arguments};
  auto& rest = options.rest;
  while (!rest.empty() && rest[0].starts_with('-')) {
    const bool has_value = lists("-C -c", rest[0]) && rest.size() > 1;
    if (has_value && rest[0] == "-C") {
      options.folder = join_path(options.folder, rest[1]);
    } else if (has_value ? !lists("color.ui color.diff color.status core.pager core.quotepath core.quotePath",
                                  std::string_view(rest[1]).substr(0, rest[1].find('=')))
                         : !lists("-P --no-pager --no-optional-locks --literal-pathspecs", rest[0])) {
      options.misfit = rest[0].substr(0, rest[0].starts_with("--") ? rest[0].find('=') : 2);
    }
    rest = rest.subspan(has_value ? 2 : 1);
  }
  return options;
}

/// The arguments after `words`, if they begin with them.
std::optional<Arguments> after_words(std::string_view words, Arguments arguments) {
  while (!words.empty()) {
    const auto word = words.substr(0, words.find(' '));
    if (arguments.empty() || arguments.front() != word) {
      return std::nullopt;
    }
    arguments = arguments.subspan(1);
    words.remove_prefix(std::min(word.size() + 1, words.size()));
  }
  return arguments;
}

}  // namespace

std::string_view git_subcommand(std::span<const std::string> argv) {
  const auto rest = read_git_options(argv.subspan(1)).rest;
  return rest.empty() ? std::string_view{} : rest.front();
}

std::optional<std::variant<Dependencies, Cause>> match_read_only(std::span<const std::string> argv) {
  const auto& program = argv.front();
  const auto options = program == "git" ? read_git_options(argv.subspan(1)) : GitOptions{argv.subspan(1)};
  if (!options.misfit.empty()) {
    return Cause{Reason::not_allowlisted, options.misfit};
  }
  std::optional<std::string> misfit;
  for (const auto& form : read_only_forms()) {
    if (form.words.substr(0, form.words.find(' ')) != program) {
      continue;
    }
    misfit = misfit.value_or("its subcommand");
    const auto subcommand = form.words.substr(std::min(program.size() + 1, form.words.size()));
    if (const auto arguments = after_words(subcommand, options.rest)) {
      FormReader reader(form, *arguments);
      misfit = reader.misfit();
      if (!misfit) {
        return Dependencies{form.inputs, program, options.folder, std::move(reader).operands()};
      }
    }
  }
  if (!misfit) {
    return std::nullopt;
  }
  return Cause{Reason::not_allowlisted, *misfit};
}

}  // namespace joyride::policy
