#include "policy/private_paths.hpp"

#include <array>
#include <charconv>

#include "policy/word_list.hpp"

namespace joyride::policy {
namespace {

constexpr std::string_view in_any_folder;
constexpr std::string_view in_temp_folder = "$TMPDIR";

struct PrivateRow {
  std::string_view folder_end;
  WordList names;  ///< a name may end in `*`
  Privacy privacy;
};

constexpr auto private_table = std::to_array<PrivateRow>({
    {in_any_folder, {"__pycache__ .mypy_cache .ruff_cache"}, Privacy::cache},
    {in_any_folder, {".pytest_cache pytest-cache-files-*"}, Privacy::log},
    {in_any_folder, {".global-cache .global-cache-journal .package-cache .package-cache-mutate"}, Privacy::log},
    {in_temp_folder, {"node-compile-cache v8-compile-cache-*"}, Privacy::cache},
    {in_temp_folder, {"pytest-of-* hsperfdata_*"}, Privacy::log},
    {"/node_modules", {".vite .vitest-cache"}, Privacy::cache},
    {"/node_modules", {".vite-temp"}, Privacy::log},
    {"/.hypothesis", {"unicode_data"}, Privacy::cache},
    {"/.npm", {"_logs _update-notifier-last-checked"}, Privacy::log},
    {"/.cache", {"go-build golangci-lint"}, Privacy::cache},
    {"/.config/go", {"telemetry"}, Privacy::log},
    {"/Testing", {"Temporary"}, Privacy::log},
});

std::string jest_folder_of(unsigned user) {
  constexpr int base = 36;
  char digits[8];
  return "jest_" + std::string(digits, std::to_chars(digits, std::end(digits), user, base).ptr);
}

}  // namespace

Privacy privacy_of(std::string_view folder, std::string_view name, const TempFolder& temp) {
  const bool is_temp = !temp.path.empty() && folder == temp.path;
  if (is_temp && name == jest_folder_of(temp.user)) {
    return Privacy::cache;
  }
  const auto matches = [&](std::string_view listed) {
    return listed.ends_with('*') ? name.starts_with(listed.substr(0, listed.size() - 1)) : name == listed;
  };
  for (const auto& row : private_table) {
    const bool applies = row.folder_end == in_temp_folder ? is_temp : folder.ends_with(row.folder_end);
    if (applies && !row.names.find(matches).empty()) {
      return row.privacy;
    }
  }
  return Privacy::none;
}

bool marks_build_folder(std::string_view name) {
  // Cargo's target folder can have any name.
  return name == ".rustc_info.json";
}

}  // namespace joyride::policy
