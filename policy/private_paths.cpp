#include "policy/private_paths.hpp"

#include <array>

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
    {in_any_folder, {".pytest_cache pytest-cache-files-* .global-cache* .package-cache*"}, Privacy::log},
    {in_temp_folder, {"jest_* node-compile-cache v8-compile-cache-*"}, Privacy::cache},
    {in_temp_folder, {"pytest-of-* hsperfdata_*"}, Privacy::log},
    {"/node_modules", {".vite .vitest-cache"}, Privacy::cache},
    {"/node_modules", {".vite-temp"}, Privacy::log},
    {"/.npm", {"_logs _update-notifier-last-checked"}, Privacy::log},
    {"/.cache", {"go-build golangci-lint"}, Privacy::cache},
    {"/.config/go", {"telemetry"}, Privacy::log},
    {"/Testing", {"Temporary"}, Privacy::log},
});

}  // namespace

Privacy privacy_of(std::string_view folder, std::string_view name, std::string_view temp_folder) {
  const auto matches = [&](std::string_view listed) {
    return listed.ends_with('*') ? name.starts_with(listed.substr(0, listed.size() - 1)) : name == listed;
  };
  for (const auto& row : private_table) {
    const bool applies = row.folder_end == in_temp_folder ? !temp_folder.empty() && folder == temp_folder
                                                          : folder.ends_with(row.folder_end);
    if (applies && !row.names.find(matches).empty()) {
      return row.privacy;
    }
  }
  return Privacy::none;
}

bool marks_cache_folder(std::string_view name) {
  // Cargo's target folder can have any name.
  return name == ".rustc_info.json";
}

}  // namespace joyride::policy
