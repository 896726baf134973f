#include "hosts/json/search_client_codec.hpp"

#include <algorithm>

#include "hosts/json/result_codec.hpp"
#include "hosts/json/search_codec.hpp"

namespace joyride::hosts {
namespace {

template <class T>
Json value_or_null(const std::optional<T>& value) {
  return value ? Json(*value) : Json();
}

template <class Enum>
Enum named_by(const Json& name, const ThreeNames& names) {
  return static_cast<Enum>(std::ranges::find(names, name.get<std::string_view>()) - names.begin());
}

Json with_scan_options(Json params, const ScanOptions& scan, std::optional<EntryType> type = {}) {
  params["path"] = encode_text(scan.path);
  params["hidden"] = value_or_null(scan.hidden);
  params["gitignore"] = scan.gitignore;
  params["includeNodeModules"] = scan.include_node_modules;
  params["limit"] = value_or_null(scan.limit);
  params["cache"] = scan.cache == ScanCaching::live ? Json("live") : Json(scan.cache == ScanCaching::ttl);
  if (type) {
    params["type"] = entry_type_names.at(static_cast<std::size_t>(*type));
  }
  return params;
}

ScanFacts decode_facts(const Json& json) {
  return {json["truncated"], named_by<Freshness>(json["freshness"], freshness_names),
          std::chrono::milliseconds(json["cacheAgeMs"]), json["skipped"]};
}

GrepLine decode_line(const Json& line, bool is_context) {
  return {line["line"], decode_text(line["text"]), is_context, line.value("cut", false)};
}

void add_match(const Json& match, GrepFile& file) {
  const auto add_context = [&](const char* side) {
    for (const auto& line : match.value(side, Json::array())) {
      file.lines.push_back(decode_line(line, true));
    }
  };
  add_context("before");
  file.lines.push_back(decode_line(match, false));
  add_context("after");
  ++file.count;
}

}  // namespace

Json encode_request(const GlobRequest& request) {
  return with_scan_options({{"pattern", encode_text(request.pattern)},
                            {"newestFirst", request.newest_first},
                            {"withMtime", request.with_mtime},
                            {"columns", true}},
                           request.scan, request.type);
}

Json encode_request(const FindRequest& request) {
  return with_scan_options({{"query", encode_text(request.query)}}, request.scan, request.type);
}

Json encode_request(const GrepRequest& request) {
  return with_scan_options({{"pattern", encode_text(request.pattern)},
                            {"otherPatterns", encode(request.other_patterns)},
                            {"fixed", request.fixed},
                            {"ignoreCase", request.letter_case == LetterCase::ignore},
                            {"smartCase", request.letter_case == LetterCase::smart},
                            {"wholeWords", request.whole_words},
                            {"includeGlobs", encode(request.include_globs)},
                            {"excludeGlobs", encode(request.exclude_globs)},
                            {"globBase", encode_text(request.glob_base)},
                            {"types", encode(request.types)},
                            {"before", request.lines_before},
                            {"after", request.lines_after},
                            {"limitPerFile", value_or_null(request.limit_per_file)},
                            {"output", output_names.at(static_cast<std::size_t>(request.output))},
                            {"cutLongLines", request.cut_long_lines}},
                           request.scan);
}

void decode_result(const Json& json, GlobResult& result) {
  result.facts = decode_facts(json);
  const auto& paths = json["paths"];
  for (std::size_t row = 0; row < paths.size(); ++row) {
    const std::chrono::milliseconds mtime(json["mtimesMs"][row].get<std::int64_t>());
    result.entries.push_back({decode_text(paths[row]), named_by<EntryType>(json["types"][row], entry_type_names),
                              std::chrono::sys_time<std::chrono::microseconds>(mtime)});
  }
}

void decode_result(const Json& json, FindResult& result) {
  result.facts = decode_facts(json);
  for (const auto& entry : json["entries"]) {
    result.entries.push_back(
        {decode_text(entry["path"]), named_by<EntryType>(entry["type"], entry_type_names), entry["score"]});
  }
}

void decode_result(const Json& json, GrepResult& result) {
  result.facts = decode_facts(json);
  decode(json["binaryMatches"], result.binary_matches);
  auto& files = result.files;
  if (json.contains("files")) {
    for (const auto& path : json["files"]) {
      files.push_back({decode_text(path), 1});
    }
  } else if (json.contains("counts")) {
    for (const auto& row : json["counts"]) {
      files.push_back({decode_text(row["path"]), row["count"]});
    }
  } else {
    for (const auto& match : json["matches"]) {
      if (auto path = decode_text(match["path"]); files.empty() || files.back().path != path) {
        files.push_back({std::move(path)});
      }
      add_match(match, files.back());
    }
  }
}

}  // namespace joyride::hosts
