#include "policy/secrets.hpp"

#include <re2/re2.h>

#include <algorithm>
#include <array>

#include "policy/colour_codes.hpp"
#include "policy/words.hpp"

namespace joyride::policy {
namespace {

/// Credentials that their shape gives away.
constexpr auto secret_shapes = std::to_array<std::string_view>({
    R"(\bsk-(?:ant|proj|svcacct|admin|or)-[\w-]{20,})",                         // Anthropic, OpenAI
    R"(\bsk-[A-Za-z0-9]{20,})",                                                 // OpenAI
    R"(gh[pousr]_[A-Za-z0-9]{20,}|github_pat_\w{22,})",                         // GitHub
    R"(glpat-[\w-]{20,})",                                                      // GitLab
    R"(\bx(?:ox[abeoprs]|app)-[A-Za-z0-9-]{10,})",                              // Slack
    R"(hooks\.slack\.com/services/\w+/\w+/\w{16,})",                            // Slack webhook
    R"(\b(?:AKIA|ASIA)[A-Z0-9]{16}\b)",                                         // AWS
    R"(\bAIza[\w-]{35}|\bya29\.[\w-]{30,})",                                    // Google
    R"(\b[rs]k_(?:live|test)_[A-Za-z0-9]{16,})",                                // Stripe
    R"(\bnpm_[A-Za-z0-9]{36}|\bpypi-AgE[\w-]{30,}|\bhf_[A-Za-z0-9]{30,})",      // package registries
    R"(\bSG\.[\w-]{20,}\.[\w-]{30,})",                                          // SendGrid
    R"(\beyJ[\w-]{8,}\.eyJ[\w-]{8,}\.[\w-]{8,})",                               // JSON web token
    R"(-----(?:BEGIN|END) [A-Z0-9 ]*PRIVATE KEY)",                              // PEM, OpenSSH, PGP
    R"(AGE-SECRET-KEY-1[A-Z0-9]{20,}|PuTTY-User-Key-File-\d)",                  // age, PuTTY
    R"((?:client-key-data:|"auth":) *"?[A-Za-z0-9+/]{16,})",                    // kubeconfig, Docker
    R"(\bmachine\s+\S+[\s+-]+login\s+\S+[\s+-]+password\s+\S)",                 // .netrc
    R"(<(?i:password|passphrase)>[^<$\s{][^<\s]{3,}</)",                        // XML, as in Maven's settings
    R"(--(?:password|token|api-key|secret) +["']?[A-Za-z]{3,}\d[\w!@#^+/-]*)",  // a flag's value
    R"(--(?:password|token|api-key|secret) +["']?(?:[\w-]{12,}\d|\d[\w-]{12,}))",
    R"(\bcurl (?:.* )?(?:-u|--user) *["']?[\w.@-]+:\w\S{3,}|\bmysql\w* (?:.* )?-[uh].* -p\w\S{3,})",  // glued to a flag
    R"(\w:\w[^\s:@]{3,}@tcp\(|IDENTIFIED BY '\w)",                                                    // MySQL
    R"(\bENV +\w*(?:PASSWORD|SECRET|TOKEN) +\w\S{3,})",                                               // a Dockerfile
    R"((?i:cookie): .*(?i:sess\w*|sid|auth)=[\w%.-]{16,})",                                           // a session
    R"((?i:passw(?:or)?d|passphrase)["']?[ \t]*[:=][ \t]*["'][a-z]{1,3} [^"'\n]{8,}["'])",            // several words
    R"((?:PASSWORD["'], *|(?i:password)\[\d*\] *= *)["']\w[^"'\s]{3,}["'])",  // PHP's define, and an array in C
    R"(://[^\s/:@]*:[^\s/@$<{*%][^\s/@]*@|://[^\s/:@]*:%[0-9A-F][^\s/@]*@)",  // password in a URL
    R"(://[\w.-]+:(?:\w*[A-Za-z]\w*/[\w/+=]*|\$\w*[a-z]\w*\d\w*|\$\w*\d\w*[a-z]\w*)@)",  // one with a / or a $ in it
    R"(;\s*(?:Pwd|pwd)=[^;\s$<{%*]{4,})",                                                // a connection string
    R"(https?://[A-Za-z0-9_-]{20,}@)",                                                   // token as a URL's user
    R"((?i:authorization)["']?\s*[:=]\s*["']?(?i:basic|bearer|token) +[\w.~+/=-]{8,})",
    R"(\b(?i:bearer) +(?:[\w.~+/-]{7,}\d|[\w.~+/-]*\d[\w.~+/-]{7,}|[A-Za-z]{20,}))",
});

constexpr std::string_view secret_name =
    "(?:(?:API|ACCESS|PRIVATE|SECRET)_KEY(?:S|_(?:ANTHROPIC|AWS|GEMINI|GITHUB|GOOGLE|OPENAI|STRIPE))|(?i:secret|token|"
    "passw(?:or)?d|passphrase|credentials?|"
    "authorization|(?:_|db|pg|sql)pass|_pwd|_auth|"
    "(?:api|access|private|secret|signing|encryption|master|account)[_-]?key(?:_base)?))"
    // One of several, as in API_KEY_2 and DB_PASSWORD_PROD.
    "(?:_(?i:\\d|prod|production|staging|dev|test|live|old|new|value))?";

std::string any_shape() {
  std::string pattern;
  for (const auto shape : secret_shapes) {
    pattern.append(pattern.empty() ? "" : "|").append(shape);
  }
  // A word also begins after an escape, as in JSON and URLs.
  RE2::GlobalReplace(&pattern, R"((^|\|)\\b)", R"(\1(?:\\b|\\\\[nrt]|%[0-9A-F]{2}))");
  return pattern;
}

bool is_quote(char byte) {
  return byte == '"' || byte == '\'';
}

/// Tells `password=hunter2` from `token = next_token()`, `secret: str` and `API_KEY=$KEY`.
bool is_literal_credential(std::string_view name, std::string_view sign, std::string_view value,
                           std::string_view after) {
  static const RE2 stand_in(R"((?i:true|false|null|none|nil|undefined|x+|redacted|string|bytes|required|hashed)\)*:?)",
                            RE2::Latin1);
  // Where a word follows, these begin a passphrase or a header's value.
  static const RE2 stand_in_if_alone(
      R"((?i:bearer|empty|(?:in)?valid|missing|expired|include|omit|same-origin|Uint8Array))"
      R"(|[~^<>=]*\d{1,3}(?:\.[\dx*]{1,3}){1,2})",
      RE2::Latin1);
  static const RE2 further_word(R"(^ +\w)", RE2::Latin1);
  static const RE2 placeholder(R"([$<{%*(\[.:=].*)", RE2::Latin1);
  static const RE2 quoted_placeholder(
      R"(\$(?:[{(].*|[A-Z_][A-Z0-9_]*|[a-z_]+)|(?:[<{(\[%]|\./)[\w{}()<>\[\]$%.|/:+-]*|[*.:=]+)", RE2::Latin1);
  static const RE2 code(R"([A-Za-z_][\w.]*[(\[].*|[A-Za-z_]\w*(?:\??\.[A-Za-z_]\w*)+\)*|[a-z_]+\)+:?)", RE2::Latin1);
  if (value.size() < 4 || RE2::FullMatch(value, stand_in) ||
      (RE2::FullMatch(value, stand_in_if_alone) && !RE2::PartialMatch(after, further_word))) {
    return false;
  }
  if (is_quote(sign.back())) {
    return !RE2::FullMatch(value, quoted_placeholder);
  }
  if (RE2::FullMatch(value, placeholder)) {
    // No variable's name starts with a digit and goes on.
    return value[0] == '$' && value[1] >= '0' && value[1] <= '9' && value.size() >= 8 && !contains(value, "::");
  }
  const bool is_variable = std::ranges::none_of(name, [](char letter) { return letter >= 'a' && letter <= 'z'; });
  if (sign == "=" && is_variable) {
    return true;
  }
  // In a settings file, a password may well be a plain word. In code, that would be a type or another name for it.
  static const RE2 plain_word("[a-z]{6,}", RE2::Latin1);
  static const RE2 line_end(R"(^(?:$|[\r\n]| +#))", RE2::Latin1);
  if (lowered(name) == "password" && RE2::PartialMatch(after, line_end) && RE2::FullMatch(value, plain_word) &&
      !value.starts_with("pass")) {
    return true;
  }
  // A keyword argument that passes on its variable.
  if (value == name && (after.starts_with(", ") || after.starts_with(",\n"))) {
    return false;
  }
  const bool could_be_a_word = value.find_first_of("0123456789!@#^+/") == std::string_view::npos && value.size() < 20;
  return !RE2::FullMatch(value, code) && (sign == "=" || (!could_be_a_word && value.size() >= 6));
}

bool assigns_secret(std::string_view text) {
  // A type may stand before the sign, as in `password: str = b"…"`.
  static const RE2 assignment(
      "(" + std::string(secret_name) + R"()(?:\\?["']\]?)?)" +
          R"(([ \t]*(?::[ \t]*[A-Za-z]\w*[ \t]+=|:=|=>|[:=])[ \t]*(?:b?\\?["'])?)([^\s"',;&]+))",
      RE2::Latin1);
  static const RE2 id_of_test(R"(\btest\w*\[\w+=[a-z_]+\]$)", RE2::Latin1);
  re2::StringPiece rest(text);
  re2::StringPiece name;
  re2::StringPiece sign;
  re2::StringPiece value;
  while (RE2::FindAndConsume(&rest, assignment, &name, &sign, &value)) {
    // A separator within quotes, or after the first few bytes of a password, is a part of the value.
    const bool goes_on =
        is_quote(sign[sign.size() - 1]) || (value.size() < 4 && sign == "=" && name.ends_with("PASSWORD"));
    const std::string_view after(rest.data(), std::min<std::size_t>(rest.size(), 64));
    const auto more = goes_on ? after.substr(0, after.find_first_of(" \t\r\n\"'")).size() : 0;
    const auto read = text.substr(0, text.size() - rest.size());
    if (value.ends_with("]") &&
        RE2::PartialMatch(read.substr(read.size() - std::min<std::size_t>(read.size(), 128)), id_of_test)) {
      continue;
    }
    if (is_literal_credential({name.data(), name.size()}, {sign.data(), sign.size()},
                              {value.data(), value.size() + more}, after)) {
      return true;
    }
  }
  return false;
}

/// Has small letters, capitals, and digits in two places, as a name in a program rarely does. Or it is a long number.
bool looks_generated(std::string_view word) {
  static const RE2 two_numbers(R"(\d\D+\d)", RE2::Latin1);
  const auto has = [&](char first, char last) {
    return std::ranges::any_of(word, [&](char letter) { return letter >= first && letter <= last; });
  };
  const bool is_hex_key = word.size() >= 32 && !has('g', 'z') && !has('G', 'Z');
  return ((has('a', 'z') && has('A', 'Z')) || is_hex_key) && RE2::PartialMatch(word, two_numbers);
}

/// For all the other ways to give a name a value, from `getenv("API_KEY", "…")` to a Dockerfile's ENV.
bool has_generated_word_near_name(std::string_view text) {
  constexpr std::size_t reach = 64;
  static const RE2 name("(?:" + std::string(secret_name) + R"((?:_[A-Z]+|\d)*|[A-Z]_KEY)\b|\b(?:pass|pwd)["']?[:=])",
                        RE2::Latin1);
  static const RE2 prefix_of_grep(R"(\n[^\s:]+[-:]\d+[-:])", RE2::Latin1);
  // The rest of the line, unless the name is a file's, and the next line if the value stands there.
  static const RE2 place_of_value(R"(((?:[^./\n].*)?(?:(?:[:=(,{|>]|[|>]-)\s*\n|\n\W*value).*|[^./\n].*))",
                                  RE2::Latin1);
  static const RE2 long_word(R"(([A-Za-z0-9]{8,}\(?))", RE2::Latin1);
  static const RE2 chosen_password(R"(["'](?:[A-Za-z]{6,}\d{2,4}|[A-Za-z]{4,}\d{4})[!@#$%^&*]*["'])", RE2::Latin1);
  for (re2::StringPiece rest(text); RE2::FindAndConsume(&rest, name);) {
    std::string following(rest.substr(0, 4 * reach));
    if (std::ranges::none_of(following, [](char byte) { return byte >= '0' && byte <= '9'; })) {
      continue;
    }
    RE2::GlobalReplace(&following, prefix_of_grep, "\n");
    auto window = re2::StringPiece(following).substr(0, reach);
    re2::StringPiece near;
    RE2::Consume(&window, place_of_value, &near);
    if (RE2::PartialMatch(near, chosen_password)) {
      return true;
    }
    for (re2::StringPiece word; RE2::FindAndConsume(&near, long_word, &word);) {
      if (!word.ends_with("(") && looks_generated({word.data(), word.size()})) {
        return true;
      }
    }
  }
  return false;
}

bool plainly_holds_secret(std::string_view text) {
  static const RE2 shapes(any_shape(), RE2::Latin1);
  return RE2::PartialMatch(text, shapes) || assigns_secret(text) || has_generated_word_near_name(text);
}

}  // namespace

bool holds_secret(std::string_view text) {
  if (contains(text, "[-") || contains(text, "{+")) {
    // The marks of `git diff --word-diff` would part a value from its name.
    static const RE2 marks(R"(\[-|-\]|\{\+|\+\})", RE2::Latin1);
    std::string unmarked = without_colour_codes(text);
    if (RE2::GlobalReplace(&unmarked, marks, "") > 0 && plainly_holds_secret(unmarked)) {
      return true;
    }
  }
  if (!has_colour_codes(text)) {
    return plainly_holds_secret(text);
  }
  // A code can fall inside a secret, or be all that parts it from the word before.
  return plainly_holds_secret(without_colour_codes(text)) || plainly_holds_secret(without_colour_codes(text, " "));
}

bool names_secret(std::string_view name) {
  static const RE2 ending(std::string(secret_name) + "$", RE2::Latin1);
  return RE2::PartialMatch(name, ending);
}

std::string for_log(std::string_view text) {
  return holds_secret(text) ? "[withheld: it holds a secret]" : shortened(text);
}

std::string shortened(std::string_view text) {
  constexpr std::size_t longest = 240;
  std::string line(text.substr(0, longest));
  std::ranges::replace_if(
      line, [](unsigned char byte) { return byte < ' ' || byte == 0x7f; }, ' ');
  return text.size() > longest ? line + "..." : line;
}

}  // namespace joyride::policy
