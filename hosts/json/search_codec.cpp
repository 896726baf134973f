#include "hosts/json/search_codec.hpp"

#include <algorithm>

#include "hosts/json/list_writer.hpp"
#include "hosts/json/result_codec.hpp"

namespace joyride::hosts {
namespace {

template <class Enum>
std::optional<Enum> decode_choice(const Fields& params, const std::string& field, const ThreeNames& names) {
  const auto name = params.optional<std::string>(field);
  if (!name) {
    return std::nullopt;
  }
  const auto* found = std::ranges::find(names, *name);
  if (found == names.end()) {
    throw Error("\"" + field + "\" must be one of " + to_line(names));
  }
  return static_cast<Enum>(found - names.begin());
}

ScanCaching decode_caching(const Json* json) {
  if (json == nullptr || json->is_boolean()) {
    return json != nullptr && json->get<bool>() ? ScanCaching::ttl : ScanCaching::off;
  }
  if (*json != "live") {
    throw Error(R"("cache" must be true, false or "live")");
  }
  return ScanCaching::live;
}

ScanOptions decode_scan_options(const Fields& params) {
  const auto task = params.optional<std::string>("task");
  return {.path = params.get("path"),
          .hidden = params.optional<bool>("hidden"),
          .gitignore = params.get("gitignore", true),
          .include_node_modules = params.get("includeNodeModules", false),
          .limit = params.optional<std::uint64_t>("limit"),
          .cache = decode_caching(params.find("cache")),
          .task = task ? std::optional(TaskId(*task)) : std::nullopt};
}

Json result_of(const char* name, ListWriter list, const ScanFacts& facts) {
  Json result(Json::value_t::object);
  // An object that outgrows its room copies its fields, the long list included.
  constexpr std::size_t most_fields = 8;
  result.get_ref<Json::object_t&>().reserve(most_fields);
  result["truncated"] = facts.truncated;
  result["freshness"] = freshness_names.at(static_cast<std::size_t>(facts.freshness));
  result["cacheAgeMs"] = facts.cache_age.count();
  result["skipped"] = facts.skipped;
  result[name] = std::move(list).finish();
  return result;
}

std::int64_t mtime_ms_of(const GlobEntry& entry) {
  return std::chrono::floor<std::chrono::milliseconds>(entry.mtime).time_since_epoch().count();
}

ListWriter& open_row(ListWriter& list, const std::string& path) {
  return list.next_item().open('{').field("path").text(path);
}

ListWriter& open_entry(ListWriter& list, const std::string& path, EntryType type) {
  return open_row(list, path).field("type").text(entry_type_names.at(static_cast<std::size_t>(type)));
}

ListWriter& write_line(ListWriter& list, const GrepLine& line) {
  list.field("line").number(line.number).field("text").text(line.text);
  return line.cut ? list.field("cut").literal("true") : list;
}

void write_context(ListWriter& list, std::string_view side, std::span<const GrepLine> lines) {
  if (!lines.empty()) {
    list.field(side).open('[');
    for (const auto& line : lines) {
      write_line(list.open('{'), line).close('}');
    }
    list.close(']');
  }
}

/// A line of context comes once: after the match before it if it is close enough, and otherwise before the next.
void write_matches(ListWriter& list, const GrepFile& file, const GrepRequest& request) {
  for (auto next = file.lines.begin(); next != file.lines.end();) {
    const auto match = std::ranges::find(next, file.lines.end(), false, &GrepLine::is_context);
    const auto end = std::find_if(match + 1, file.lines.end(), [&](const GrepLine& line) {
      return !line.is_context || line.number - match->number > request.lines_after;
    });
    write_line(open_row(list, file.path), *match);
    write_context(list, "before", {next, match});
    write_context(list, "after", {match + 1, end});
    list.close('}');
    next = end;
  }
}

}  // namespace

GlobRequest decode_glob(const Fields& params) {
  return {params.required("pattern"), decode_scan_options(params),
          decode_choice<EntryType>(params, "type", entry_type_names), params.get("newestFirst", false),
          params.get("withMtime", true)};
}

FindRequest decode_find(const Fields& params) {
  return {params.required("query"), decode_scan_options(params),
          decode_choice<EntryType>(params, "type", entry_type_names)};
}

GrepRequest decode_grep(const Fields& params) {
  using Texts = std::vector<std::string>;
  const auto context = params.get<std::uint64_t>("context");
  const auto unless_ignored = params.get("smartCase", false) ? LetterCase::smart : LetterCase::exact;
  return {.pattern = params.required("pattern"),
          .scan = decode_scan_options(params),
          .other_patterns = params.get<Texts>("otherPatterns"),
          .fixed = params.get("fixed", false),
          .letter_case = params.get("ignoreCase", false) ? LetterCase::ignore : unless_ignored,
          .whole_words = params.get("wholeWords", false),
          .include_globs = params.get<Texts>("includeGlobs"),
          .exclude_globs = params.get<Texts>("excludeGlobs"),
          .types = params.get<Texts>("types"),
          .lines_before = params.get("before", context),
          .lines_after = params.get("after", context),
          .limit_per_file = params.optional<std::uint64_t>("limitPerFile"),
          .output = decode_choice<GrepOutput>(params, "output", output_names).value_or(GrepOutput::lines),
          .cut_long_lines = params.get("cutLongLines", true),
          .glob_base = params.get("globBase")};
}

Json encode(const GlobResult& result) {
  ListWriter list;
  for (const auto& entry : result.entries) {
    open_entry(list, entry.path, entry.type).field("mtimeMs").number(mtime_ms_of(entry)).close('}');
  }
  return result_of("entries", std::move(list), result.facts);
}

Json encode_in_columns(const GlobResult& result) {
  ListWriter paths;
  ListWriter types;
  ListWriter mtimes;
  for (const auto& entry : result.entries) {
    paths.next_item().text(entry.path);
    types.next_item().text(entry_type_names.at(static_cast<std::size_t>(entry.type)));
    mtimes.next_item().number(mtime_ms_of(entry));
  }
  auto json = result_of("paths", std::move(paths), result.facts);
  json["types"] = std::move(types).finish();
  json["mtimesMs"] = std::move(mtimes).finish();
  return json;
}

Json encode(const FindResult& result) {
  ListWriter list;
  for (const auto& [path, type, score] : result.entries) {
    open_entry(list, path, type).field("score").number(score).close('}');
  }
  return result_of("entries", std::move(list), result.facts);
}

Json encode(const GrepResult& result, const GrepRequest& request) {
  ListWriter list;
  for (const auto& file : result.files) {
    if (request.output == GrepOutput::lines) {
      write_matches(list, file, request);
    } else if (request.output == GrepOutput::counts) {
      open_row(list, file.path).field("count").number(file.count).close('}');
    } else {
      list.next_item().text(file.path);
    }
  }
  constexpr std::array list_names{"matches", "counts", "files"};
  auto json = result_of(list_names.at(static_cast<std::size_t>(request.output)), std::move(list), result.facts);
  json["binaryMatches"] = encode(result.binary_matches);
  json["filesRead"] = result.files_read;
  if (result.decision) {
    json["decision"] = encode(*result.decision);
  }
  return json;
}

Json encode(const ScanStatus& status) {
  Json json{{"files", status.files},
            {"scans", status.scans},
            {"watched", status.watched},
            {"indexReady", status.index_ready},
            {"indexBytes", status.index_bytes}};
  if (!status.problem.empty()) {
    json["problem"] = status.problem;
  }
  return json;
}

}  // namespace joyride::hosts
