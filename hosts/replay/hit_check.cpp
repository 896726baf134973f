#include "hosts/replay/hit_check.hpp"

#include <re2/re2.h>

namespace joyride::hosts {
namespace {

/// No two runs of a check take the same time.
Json without_timings(const Json& output) {
  static const RE2 timing(R"((?:\d+:\d\d:\d\d|duration_ms:? [\d.]+|\b[\d.]+ ?(?:m?s|secs?|seconds)\b))", RE2::Latin1);
  auto text = decode_text(output);
  RE2::GlobalReplace(&text, timing, "TIME");
  return encode_text(std::move(text));
}

std::string describe(std::string_view field, const Json& replayed, const Json& real) {
  constexpr std::size_t longest = 300;
  return std::string(field) + " differs: the hit has " + to_line(replayed).substr(0, longest) + ", and the real work " +
         to_line(real).substr(0, longest);
}

std::optional<std::string> check_command(Service& plain, Json params, const Json& hit) {
  const bool is_check =
      to_line(hit.contains("decision") ? hit["decision"] : hit["decisions"]).find(code_of(Reason::hit_verification)) !=
      std::string::npos;
  const auto& replayed = hit.contains("value") ? hit["value"] : hit;
  params.erase("proof");
  const auto real = plain.call("command.execute", params);
  if (replayed["exitCode"] != real["exitCode"]) {
    return describe("exitCode", replayed["exitCode"], real["exitCode"]);
  }
  for (const auto* stream : {"stdout", "stderr"}) {
    if (is_check ? without_timings(replayed[stream]) != without_timings(real[stream])
                 : replayed[stream] != real[stream]) {
      return describe(stream, replayed[stream], real[stream]);
    }
  }
  return std::nullopt;
}

std::optional<std::string> check_grep(Service& plain, Json params, const Json& hit) {
  params["cache"] = false;
  const auto real = plain.call("search.grep", params);
  for (const auto* field : {"matches", "counts", "files", "binaryMatches"}) {
    if (real.contains(field) && hit[field] != real[field]) {
      return describe(field, hit[field], real[field]);
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<std::string> difference_from_real_work(Service& plain, const std::string& method, const Json& params,
                                                     const Json& hit) {
  if (method.starts_with("command.")) {
    return check_command(plain, params, hit);
  }
  // Any other value is the script's own, and there is no work behind it.
  return method == "search.grep" ? check_grep(plain, params, hit) : std::nullopt;
}

}  // namespace joyride::hosts
