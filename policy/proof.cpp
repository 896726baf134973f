#include "policy/proof.hpp"

#include <algorithm>

#include "policy/paths.hpp"
#include "policy/words.hpp"

namespace joyride::policy {
namespace {

using NamedValues = std::map<std::string, std::string>;

std::optional<std::string> first_different_name(const NamedValues& then, const NamedValues& now) {
  const auto [earlier, later] = std::ranges::mismatch(then, now);
  if (earlier == then.end()) {
    return later == now.end() ? std::nullopt : std::optional(later->first);
  }
  return later == now.end() ? earlier->first : std::min(earlier->first, later->first);
}

Reason reason_for_change(std::string_view path) {
  const auto name = file_name(path);
  if (lists(lockfile_names, name)) {
    return Reason::lockfile_changed;
  }
  if (lists(manifest_names, name)) {
    return Reason::dependency_changed;
  }
  const bool is_reference = lists("HEAD packed-refs tables.list", name) || contains(path, "/refs/");
  return is_reference && contains(path, ".git/") ? Reason::git_head_changed : Reason::file_changed;
}

}  // namespace

std::size_t Proof::bytes() const {
  auto total = sizeof(Proof) + paths.bytes() + (mark ? mark->root.size() : 0);
  for (const auto* values : {&declared.files, &declared.versions}) {
    for (const auto& [name, value] : *values) {
      total += 2 * sizeof(std::string) + 4 * sizeof(void*) + name.size() + value.size();
    }
  }
  return total;
}

std::string Proof::summary() const {
  return std::to_string(paths.size()) + " paths" + (mark ? " and the change feed" : "");
}

std::optional<Cause> first_difference(const Declarations& then, const Declarations& now) {
  if (auto path = first_different_name(then.files, now.files)) {
    return Cause{reason_for_change(*path), *path};
  }
  if (auto version = first_different_name(then.versions, now.versions)) {
    return Cause{Reason::validation_failed, *version};
  }
  return std::nullopt;
}

Cause blame(const std::vector<std::string>& paths, std::string_view workspace) {
  Cause cause{reason_for_change(paths.front())};
  for (const auto& path : paths) {
    const auto shown = relative_to(path, workspace);
    cause.detail.append(cause.detail.empty() ? "" : ", ").append(shown.empty() ? "." : shown);
  }
  return cause;
}

}  // namespace joyride::policy
