#include "workspace/ignored_paths.hpp"

#include <filesystem>

#include "policy/path_ranges.hpp"
#include "workspace/descriptor.hpp"

namespace joyride::workspace {

using Verdict = policy::IgnoreFile::Verdict;

bool IgnoredPaths::set_excludes(const std::string& text) {
  if (text == excludes_text_) {
    return false;
  }
  excludes_ = policy::IgnoreFile(text);
  excludes_text_ = text;
  return true;
}

void IgnoredPaths::set_index(std::shared_ptr<const policy::GitIndex> index) {
  index_ = std::move(index);
  rules_by_folder_.clear();
}

void IgnoredPaths::apply(const Change& change) {
  if (change.kind == Change::Kind::subtree) {
    policy::erase_subtree(rules_by_folder_, change.path);
  } else if (policy::file_name(change.path) == ".gitignore") {
    rules_by_folder_.erase(std::string(policy::parent_path(change.path)));
  }
}

const policy::IgnoreFile& IgnoredPaths::rules_of(std::string_view folder) {
  auto path = policy::join_path(worktree_, folder);
  auto found = rules_by_folder_.find(path);
  if (found == rules_by_folder_.end()) {
    const auto file = path + "/.gitignore";
    // Git does not follow a link here. A file with other names can change unseen, so it must not hide anything.
    std::error_code absent;
    const bool is_plain = !std::filesystem::is_symlink(file, absent);
    const bool is_linked = is_plain && std::filesystem::hard_link_count(file, absent) > 1 && !absent;
    // Nor must one that a sparse checkout has left out, which git reads from the index.
    const bool has_none = absent && !(index_ && index_->covers(policy::join_path(folder, ".gitignore")));
    const auto text = is_linked ? "!*" : is_plain ? read_file(file).value_or(has_none ? "" : "!*") : "";
    found = rules_by_folder_.emplace(std::move(path), policy::IgnoreFile(text)).first;
  }
  return found->second;
}

bool IgnoredPaths::matches(std::string_view path, bool is_folder) {
  for (auto folder = policy::parent_path(path);; folder = policy::parent_path(folder)) {
    const auto verdict = rules_of(folder).match(path.substr(folder.empty() ? 0 : folder.size() + 1), is_folder);
    if (verdict != Verdict::none) {
      return verdict == Verdict::ignored;
    }
    if (folder.empty()) {
      return excludes_.match(path, is_folder) == Verdict::ignored;
    }
  }
}

bool IgnoredPaths::contains(std::string_view path, bool is_folder) {
  for (auto slash = path.find('/'); slash != std::string_view::npos; slash = path.find('/', slash + 1)) {
    if (matches(path.substr(0, slash), true)) {
      return true;
    }
  }
  return !path.empty() && matches(path, is_folder);
}

}  // namespace joyride::workspace
