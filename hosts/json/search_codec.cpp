#include "hosts/json/search_codec.hpp"

#include <algorithm>

#include "hosts/json/result_codec.hpp"

namespace joyride::hosts {
namespace {

using ThreeNames = std::array<std::string_view, 3>;

// In the order of their enums.
constexpr ThreeNames entry_type_names{"file", "dir", "symlink"};
constexpr ThreeNames freshness_names{"scanned", "live", "ttl"};
constexpr ThreeNames output_names{"lines", "counts", "files"};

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

/// Builds an object without the copies and look-ups of the usual ways, which are felt on 30,000 entries.
class RowWriter {
 public:
  RowWriter(Json& list, std::size_t fields)
      : fields_(list.emplace_back(Json::value_t::object).get_ref<Json::object_t&>()) {
    fields_.reserve(fields);
  }

  RowWriter& add(const char* name, Json value) {
    fields_.emplace_back(name, std::move(value));
    return *this;
  }

 private:
  Json::object_t& fields_;
};

Json result_of(const char* name, Json list, const ScanFacts& facts) {
  Json result{{"truncated", facts.truncated},
              {"freshness", freshness_names.at(static_cast<std::size_t>(facts.freshness))},
              {"cacheAgeMs", facts.cache_age.count()},
              {"skipped", facts.skipped}};
  // An object that outgrows its room copies its fields, the long list included.
  constexpr std::size_t most_fields = 8;
  result.get_ref<Json::object_t&>().reserve(most_fields);
  result[name] = std::move(list);
  return result;
}

Json encode_entry_type(EntryType type) {
  return entry_type_names.at(static_cast<std::size_t>(type));
}

Json encode_context(std::span<GrepLine> lines) {
  auto list = Json::array();
  for (auto& line : lines) {
    RowWriter row(list, 3);
    row.add("line", line.number).add("text", encode_text(std::move(line.text)));
    if (line.cut) {
      row.add("cut", true);
    }
  }
  return list;
}

/// A line of context comes once: after the match before it if it is close enough, and otherwise before the next.
void add_matches(Json& list, GrepFile& file, const GrepRequest& request) {
  const auto path = encode_text(std::move(file.path));
  for (auto next = file.lines.begin(); next != file.lines.end();) {
    const auto match = std::ranges::find(next, file.lines.end(), false, &GrepLine::is_context);
    const auto end = std::find_if(match + 1, file.lines.end(), [&](const GrepLine& line) {
      return !line.is_context || line.number - match->number > request.lines_after;
    });
    RowWriter row(list, end - next > 1 ? 6 : 3);
    row.add("path", path).add("line", match->number).add("text", encode_text(std::move(match->text)));
    if (match->cut) {
      row.add("cut", true);
    }
    if (next != match) {
      row.add("before", encode_context({next, match}));
    }
    if (match + 1 != end) {
      row.add("after", encode_context({match + 1, end}));
    }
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
          .cut_long_lines = params.get("cutLongLines", true)};
}

Json encode(GlobResult result) {
  auto list = Json::array();
  for (auto& [path, type, mtime] : result.entries) {
    RowWriter(list, 3)
        .add("path", encode_text(std::move(path)))
        .add("type", encode_entry_type(type))
        .add("mtimeMs", std::chrono::floor<std::chrono::milliseconds>(mtime).time_since_epoch().count());
  }
  return result_of("entries", std::move(list), result.facts);
}

Json encode(FindResult result) {
  auto list = Json::array();
  for (auto& [path, type, score] : result.entries) {
    RowWriter(list, 3)
        .add("path", encode_text(std::move(path)))
        .add("type", encode_entry_type(type))
        .add("score", score);
  }
  return result_of("entries", std::move(list), result.facts);
}

Json encode(GrepResult result, const GrepRequest& request) {
  auto list = Json::array();
  for (auto& file : result.files) {
    if (request.output == GrepOutput::lines) {
      add_matches(list, file, request);
    } else if (request.output == GrepOutput::counts) {
      RowWriter(list, 2).add("path", encode_text(std::move(file.path))).add("count", file.count);
    } else {
      list.push_back(encode_text(std::move(file.path)));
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
