#include "workspace/repository.hpp"

#include <utility>

#include "policy/paths.hpp"
#include "policy/words.hpp"
#include "workspace/path_observer.hpp"

namespace joyride::workspace {
namespace {

using policy::Input;
using policy::Inputs;
using policy::is_within;

constexpr Inputs any_names{Input::untracked_names, Input::ignored_names};
constexpr Inputs all_of_git =
    any_names | Inputs{Input::git_refs, Input::tracked_files, Input::git_rules, Input::git_index, Input::git_objects};

}  // namespace

Repository::Repository(GitLocation location, policy::Tick now)
    : location_(std::move(location)),
      index_path_(location_.git_folder + "/index"),
      record_(location_.worktree, now),
      ignored_(location_.worktree),
      // A read that was ordered for an earlier repository in this place must never pass for current.
      index_writes_(static_cast<std::uint64_t>(now) << 24) {}

void Repository::apply(const Change& change, policy::Tick now) {
  ignored_.apply(change);
  const bool may_hold_index =
      change.kind == Change::Kind::subtree && (is_within(index_path_, change.path) || is_among_submodules(change.path));
  if (change.path == index_path_ || is_submodule_index(change.path) || may_hold_index) {
    rewritten_since_ = std::max(rewritten_since_, std::exchange(last_index_writes_[change.path], ++index_writes_));
  }
  record_.note(inputs_touched_by(change), change.path, now);
}

bool Repository::is_among_submodules(std::string_view path) const {
  return is_within(path, location_.git_folder) && is_within(policy::relative_to(path, location_.git_folder), "modules");
}

bool Repository::is_submodule_index(std::string_view path) const {
  const auto has_own_git_folder = [&] {
    return policy::contains(path, "/.git/") && index_ && is_within(path, location_.worktree) &&
           index_->covers(policy::relative_to(path, location_.worktree));
  };
  return policy::file_name(path) == "index" && !policy::contains(path, "/refs/") &&
         (is_among_submodules(path) || has_own_git_folder());
}

Inputs Repository::inputs_touched_by(const Change& change) {
  if (is_within(location_.worktree, change.path) || is_within(location_.git_folder, change.path)) {
    return all_of_git;
  }
  const bool in_worktree = is_within(change.path, location_.worktree);
  // The worktrees of a bare clone often lie inside it.
  const auto is_nearer = [&](const std::string& folder) {
    return is_within(change.path, folder) && (!in_worktree || is_within(folder, location_.worktree));
  };
  if (is_nearer(location_.common_folder) || is_nearer(location_.git_folder)) {
    return touched_in_git_folder(change.path);
  }
  return in_worktree ? touched_in_worktree(change) : Inputs{};
}

Inputs Repository::touched_in_git_folder(const std::string& path) const {
  const auto inner = policy::relative_to(path, location_.common_folder);
  const bool is_an_index = inner == "index" || (policy::file_name(inner) == "index" &&
                                                policy::parent_path(policy::parent_path(inner)) == "worktrees");
  // Our own index counts by its entries, which set_index compares.
  if (is_an_index || is_submodule_index(path) || path.ends_with(".lock")) {
    return {};
  }
  return {is_within(inner, "objects") ? Input::git_objects : Input::git_refs};
}

Inputs Repository::touched_in_worktree(const Change& change) {
  const auto path = policy::relative_to(change.path, location_.worktree);
  const auto name = policy::file_name(path);
  const bool is_folder = change.kind == Change::Kind::subtree;
  const auto is_tracked = [&](std::string_view inner) { return !index_ || index_->covers(inner); };

  Inputs touched;
  if (is_tracked(path)) {
    const bool is_submodule_history = name == ".git" || policy::contains(path, "/.git/");
    if (is_submodule_history && (path.ends_with(".lock") || is_submodule_index(change.path))) {
      return {};
    }
    touched = is_submodule_history ? Inputs{Input::git_refs} : Inputs{Input::tracked_files};
  } else if (change.kind != Change::Kind::file || name == ".git" || path.ends_with("/.git/HEAD")) {
    // No rule hides what makes a folder a repository.
    const auto git = (std::string(path) + '/').find("/.git/");
    touched = ignored_.contains(path.substr(0, git), is_folder || git != std::string::npos)
                  ? Inputs{Input::ignored_names}
                  : any_names;
  }
  // A folder that is ignored now may have been tracked in a commit that is shown.
  if (name == ".gitattributes") {
    touched = touched | Inputs{Input::ignored_attributes};
  }
  // A rule file counts even if it is ignored, unless git never enters its folder.
  if (is_folder || policy::lists(".gitignore .gitattributes .gitmodules .mailmap", name)) {
    const auto folder = is_folder ? path : policy::parent_path(path);
    if (folder.empty() || is_tracked(folder) || !ignored_.contains(folder, true)) {
      touched = touched | any_names | (name == ".gitignore" ? Inputs{} : Inputs{Input::git_rules});
    }
  }
  return touched;
}

std::vector<std::string> Repository::linked_inputs(const LinkedFiles& links, Inputs inputs) {
  if (linked_inputs_version_ != links.version()) {
    linked_inputs_.clear();
    for (const auto& [path, inode] : links.paths()) {
      if (const auto touched = inputs_touched_by({path, Change::Kind::file}); !touched.empty()) {
        linked_inputs_.emplace_back(path, touched);
      }
    }
    linked_inputs_version_ = links.version();
  }
  std::vector<std::string> paths;
  for (const auto& [path, touched] : linked_inputs_) {
    if (touched.overlaps(inputs)) {
      paths.push_back(path);
    }
  }
  return paths;
}

void Repository::set_index(std::shared_ptr<const policy::GitIndex> index, std::uint64_t writes, policy::Tick now) {
  if (!index || !index_ || *index != *index_) {
    record_.note({Input::git_index}, index_path_, now);
    linked_inputs_version_.reset();
    index_ = std::move(index);
    ignored_.set_index(index_);
  }
  index_read_at_ = writes;
}

// One rewrite of a file is git's own refresh. Two could be a change and its undoing.
bool Repository::index_may_have_wavered(const policy::FeedMark& since) const {
  return since.inputs.has(Input::git_index) && rewritten_since_ > since.index_writes;
}

bool Repository::is_outdated(const GitSurvey& survey, policy::Tick ordered) const {
  return (index_ && survey.submodules != index_->submodules()) ||
         (survey.has_filters && record_.first_change({Input::git_index, Input::git_rules}, ordered, ""));
}

std::shared_ptr<const GitSurvey> Repository::find_survey(const policy::Digest& variables) const {
  const auto found = surveys_.find(variables);
  if (found == surveys_.end()) {
    return nullptr;
  }
  const auto& [survey, ordered] = found->second;
  const bool holds = !is_outdated(*survey, ordered) && changed_paths(survey->facts, Scrutiny::stat_only).empty() &&
                     changed_paths(survey->layout, Scrutiny::stat_only).empty();
  return holds ? survey : nullptr;
}

void Repository::keep_survey(const policy::Digest& variables, std::shared_ptr<const GitSurvey> survey,
                             policy::Tick ordered) {
  constexpr std::size_t most_surveys = 16;
  if (surveys_.size() >= most_surveys) {
    surveys_.clear();
  }
  if (!survey->failed) {
    surveys_[variables] = {std::move(survey), ordered};
  }
}

void Repository::adopt(const GitSurvey& survey, policy::Tick now) {
  if (ignored_.set_excludes(survey.excludes)) {
    record_.note(any_names, location_.common_folder + "/info/exclude", now);
  }
}

}  // namespace joyride::workspace
