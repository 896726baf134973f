#include "policy/private_paths.hpp"

#include <array>
#include <charconv>

#include "policy/paths.hpp"
#include "policy/words.hpp"

namespace joyride::policy {
namespace {

constexpr std::string_view in_any_folder;
constexpr std::string_view in_temp_folder = "$TMPDIR";
constexpr WordList python_tools{"python* pypy* ruff"};
constexpr WordList javascript_tools{"bun deno esbuild node*"};

/// A name may end in `*`, and so may the folder's. The first row that applies counts.
struct PrivateRow {
  std::string_view folder_end;
  WordList names;
  Place place;
};

constexpr auto private_table = std::to_array<PrivateRow>({
    {in_any_folder, {"__pycache__ .mypy_cache .ruff_cache"}, {Privacy::cache, python_tools}},
    {in_any_folder, {".pytest_cache pytest-cache-files-*"}, {Privacy::log, python_tools}},
    // Tests keep values of their own among pytest's logs.
    {"/.pytest_cache", {"d"}, {}},
    {"/.pytest_cache/v", {"cache"}, {Privacy::log, python_tools}},
    {"/.pytest_cache/v", {"*"}, {}},
    {"pytest-of-*", {"pytest-* garbage-*"}, {Privacy::log, python_tools, true}},
    {in_any_folder,
     {".global-cache .global-cache-journal .package-cache .package-cache-mutate"},
     {Privacy::log, {"cargo*"}}},
    {in_temp_folder, {"node-compile-cache v8-compile-cache-*"}, {Privacy::cache}},
    {in_temp_folder, {"hsperfdata_*"}, {Privacy::log}},
    {"/node_modules", {".vite .vitest-cache"}, {Privacy::cache, javascript_tools}},
    {"/node_modules", {".vite-temp"}, {Privacy::log, javascript_tools}},
    {"/.hypothesis", {"unicode_data"}, {Privacy::cache}},
    {"/.npm", {"_logs _update-notifier-last-checked"}, {Privacy::log}},
    {"/.cache", {"go-build golangci-lint"}, {Privacy::cache}},
    {"/.config/go", {"telemetry"}, {Privacy::log}},
    {"/Testing/Temporary", {"CTestCheckpoint* CTestCostData* LastTest*"}, {Privacy::log}},
});

bool is_named_in(WordList names, std::string_view name) {
  const auto matches = [&](std::string_view listed) {
    return listed.ends_with('*') ? name.starts_with(listed.substr(0, listed.size() - 1)) : name == listed;
  };
  return !names.find(matches).empty();
}

std::string jest_folder_of(unsigned user) {
  constexpr int base = 36;
  char digits[8];
  return "jest_" + std::string(digits, std::to_chars(digits, std::end(digits), user, base).ptr);
}

}  // namespace

bool Place::is_owned_by(std::string_view program) const {
  return owners.empty() || is_named_in(owners, file_name(program));
}

Place place_of(std::string_view folder, std::string_view name, const Place& outer, const TempFolder& temp) {
  const bool is_temp = !temp.path.empty() && folder == temp.path;
  if (is_temp && name == jest_folder_of(temp.user)) {
    return {Privacy::cache};
  }
  if (outer.is_made_anew) {
    return outer;
  }
  for (const auto& [folder_end, names, place] : private_table) {
    const bool applies = folder_end == in_temp_folder ? is_temp
                         : folder_end.ends_with('*')  ? is_named_in({folder_end}, file_name(folder))
                                                      : folder.ends_with(folder_end);
    if (applies && is_named_in(names, name)) {
      return place;
    }
  }
  return outer;
}

bool overlooks_private_names(std::string_view program) {
  return is_named_in(python_tools, file_name(program)) || lists("gmake make uv", file_name(program));
}

bool lists_last_failures(std::string_view path) {
  return path.ends_with("/v/cache/lastfailed");
}

bool is_made_by_cargo(std::string_view name) {
  return name == build_folder_mark ||
         is_named_in({".cargo-* .fingerprint .future-incompat-report.json CACHEDIR.TAG"}, name);
}

}  // namespace joyride::policy
