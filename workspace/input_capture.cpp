#include "workspace/input_capture.hpp"

#include "policy/git_arguments.hpp"
#include "policy/git_config.hpp"
#include "policy/paths.hpp"
#include "policy/proof.hpp"
#include "policy/words.hpp"
#include "workspace/folder.hpp"
#include "workspace/git_excludes.hpp"
#include "workspace/listing_facts.hpp"
#include "workspace/path_observer.hpp"
#include "workspace/path_status.hpp"
#include "workspace/program_search.hpp"
#include "workspace/real_path.hpp"

namespace joyride::workspace {
namespace {

using policy::Aspect;
using policy::Cause;
using policy::Input;
using policy::join_path;

/// Has one method for each input.
class InputRecorder {
 public:
  InputRecorder(const policy::Dependencies& dependencies, const Setting& setting)
      : wanted_(dependencies), setting_(setting) {}

  CapturedInputs run() && {
    using Step = std::pair<Input, void (InputRecorder::*)()>;
    static constexpr auto steps = std::to_array<Step>({
        {Input::program, &InputRecorder::program},
        {Input::git_refs, &InputRecorder::repository},
        {Input::linked_worktrees, &InputRecorder::linked_worktrees},
        {Input::path_search, &InputRecorder::path_search},
        {Input::working_folder, &InputRecorder::working_folder},
        {Input::folder_names, &InputRecorder::listings},
        {Input::folder_details, &InputRecorder::listings},
        {Input::user_names, &InputRecorder::user_names},
        {Input::named_files, &InputRecorder::named_files},
        {Input::project_state, &InputRecorder::project_state},
        {Input::workspace_files, &InputRecorder::choice_of_files},
    });
    for (const auto& [input, step] : steps) {
      if (wanted_.inputs.has(input) && !captured_.obstacle) {
        (this->*step)();
      }
    }
    return std::move(captured_);
  }

 private:
  void record(std::string path, Aspect aspect) { captured_.facts.add(observe(std::move(path), aspect)); }
  void give_up(std::string detail) { captured_.obstacle = {Reason::unprovable_input, std::move(detail)}; }

  void program() {
    const auto found = search_path(wanted_.program, setting_.cwd, setting_.environment, captured_.facts);
    if (const auto& variable = setting_.environment.injecting_variable()) {
      give_up("the variable " + *variable);
    } else if (!found || !setting_.environment.find("PATH")) {
      give_up(wanted_.program + " is not on PATH");
    } else if (!is_what_its_name_says(*found)) {
      captured_.obstacle = {Reason::runs_other_programs, *found + " is a wrapper"};
    } else {
      captured_.program = *found;
    }
    if (const auto zone = setting_.environment["TZ"]; zone.starts_with('/') || zone.starts_with(":/")) {
      record(std::string(zone.substr(zone.find('/'))), Aspect::identity);
    }
  }

  void repository() {
    const auto named = join_path(setting_.cwd, wanted_.folder);
    const auto folder = wanted_.folder.empty() ? setting_.cwd : follow_links(named, captured_.facts).value_or("");
    if (folder.empty()) {
      return give_up("there is no folder " + wanted_.folder);
    }
    auto found = locate_repository(folder, captured_.facts);
    if (auto* cause = std::get_if<Cause>(&found)) {
      captured_.obstacle = std::move(*cause);
      return;
    }
    captured_.repository = std::get<GitLocation>(std::move(found));
    const auto& worktree = captured_.repository->worktree;
    if (!policy::is_within(worktree, setting_.workspace) && !policy::is_within(setting_.workspace, worktree)) {
      return give_up(worktree + " is outside the workspace");
    }
    captured_.obstacle = policy::git_variable_obstacle(setting_.environment);
    if (!wanted_.folder.empty()) {
      record(named, Aspect::kind);
    }
    for (const auto& operand : wanted_.operands) {
      git_operand(operand, folder);
      if (const auto revision = policy::without_range_marks(operand); revision != operand) {
        git_operand(std::string(revision), folder);
      }
    }
    const auto& git_folder = captured_.repository->git_folder;
    if (!first_line_of(git_folder + "/HEAD").starts_with("ref:")) {
      // Git then names HEAD by an abbreviated hash.
      captured_.further = {Input::git_objects};
    }
    if (wanted_.inputs.has(Input::tracked_files) &&
        PathStatus::of(git_folder + "/index.lock", policy::Links::keep).exists()) {
      give_up("the index is locked, so this run cannot refresh it as a later one would");
    }
  }

  /// Git asks whether an operand is a file before it takes it for a revision. Beside a blob, `git diff` reads even an
  /// untracked one.
  void git_operand(const std::string& operand, const std::string& folder) {
    const auto magic = operand.substr(0, operand.starts_with(":(")                         ? operand.find(')') + 1
                                         : policy::lists(":/ :! :^", operand.substr(0, 2)) ? 2
                                                                                           : 0);
    const bool from_top = magic == ":/" || policy::contains(magic, "top");
    const auto path = join_path(from_top ? captured_.repository->worktree : folder, operand.substr(magic.size()));
    const bool is_read =
        wanted_.inputs.has(Input::tracked_files) && !PathStatus::of(path, policy::Links::keep).is_folder();
    captured_.facts.add(observe(path, is_read ? Aspect::identity : Aspect::kind, policy::Links::keep));
    // Git warns of a folder on the way that it cannot open.
    for (auto outer = policy::parent_path(path); outer.size() > folder.size(); outer = policy::parent_path(outer)) {
      record(std::string(outer), Aspect::kind);
    }
  }

  void linked_worktrees() {
    const auto folder = captured_.repository->common_folder + "/worktrees";
    list_folder(open_folder(folder), [&](std::string_view name, unsigned char) {
      const auto entry = join_path(folder, name);
      record(join_path(entry, first_line_of(entry + "/gitdir")), Aspect::kind);
    });
  }

  void path_search() {
    for (const auto& name : wanted_.operands) {
      search_path(name, setting_.cwd, setting_.environment, captured_.facts, Candidates::all);
    }
  }

  void working_folder() {
    // The shell prints $PWD if that is a name for the same folder.
    const std::string logical(setting_.environment["PWD"]);
    if (logical != setting_.cwd && real_path(logical) == setting_.cwd) {
      give_up("the variable PWD leads through a link");
    } else if (logical.starts_with('/')) {
      captured_.facts.add(observe(logical, Aspect::kind, policy::Links::keep));
    }
  }

  void listings() {
    const auto depth = wanted_.inputs.has(Input::folder_details) ? ListingDepth::details : ListingDepth::names;
    if (depth == ListingDepth::details) {
      record("/etc/localtime", Aspect::identity);
    }
    for (const auto& operand : wanted_.operands.empty() ? std::vector<std::string>{""} : wanted_.operands) {
      if (auto obstacle = record_listing(join_path(setting_.cwd, operand), depth, captured_.facts)) {
        captured_.obstacle = std::move(obstacle);
      }
    }
  }

  void user_names() {
    for (const auto* file : {"/etc/passwd", "/etc/group", "/etc/nsswitch.conf"}) {
      record(file, Aspect::identity);
    }
  }

  void named_files() {
    for (const auto& file : wanted_.operands) {
      const auto path = join_path(setting_.cwd, file);
      record(path, open_folder(path) ? Aspect::listing : Aspect::content);
      if (real_path(path) && !is_on_local_filesystem(path)) {
        give_up(path + " is not on a local filesystem");
      }
    }
  }

  void git_head(const GitLocation& git) {
    constexpr std::string_view branch_prefix = "ref: ";
    record(git.git_folder + "/HEAD", Aspect::content);
    record(git.common_folder + "/packed-refs", Aspect::identity);
    record(git.common_folder + "/reftable/tables.list", Aspect::content);
    if (const auto head = first_line_of(git.git_folder + "/HEAD"); head.starts_with(branch_prefix)) {
      record(join_path(git.common_folder, head.substr(branch_prefix.size())), Aspect::content);
    }
  }

  void project_state() {
    search_path(wanted_.program, setting_.cwd, setting_.environment, captured_.facts);
    const auto found = locate_repository(setting_.cwd, captured_.facts);
    if (const auto* git = std::get_if<GitLocation>(&found)) {
      git_head(*git);
    }
    for (std::string_view folder = setting_.cwd;; folder = policy::parent_path(folder)) {
      for (const auto names : {policy::lockfile_names, policy::manifest_names}) {
        for (const auto name : policy::split(names, ' ')) {
          record(join_path(folder, name), Aspect::content);
        }
      }
      if (!policy::is_within(folder, setting_.workspace) || folder == setting_.workspace) {
        return;
      }
    }
  }

  /// What a searcher reads to choose its files, beyond those that the feed reports.
  void choice_of_files() {
    if (!policy::is_within(setting_.cwd, setting_.workspace)) {
      return give_up(setting_.cwd + " is outside the workspace");
    }
    if (policy::contains(setting_.cwd + "/", "/.git/")) {
      return give_up(setting_.cwd + " is inside git's own folder");
    }
    for (std::string_view folder = setting_.workspace; folder != "/";) {
      folder = policy::parent_path(folder);
      for (const auto* name : {".gitignore", ".ignore", ".rgignore"}) {
        record(join_path(folder, name), Aspect::content);
      }
    }
    const auto found = locate_repository(setting_.cwd, captured_.facts);
    const auto* git = std::get_if<GitLocation>(&found);
    if (git != nullptr) {
      git_head(*git);
      record(git->git_folder + "/index", Aspect::identity);
    }
    const auto read = [this](const std::string& file) {
      record(file, Aspect::content);
      return read_file(file).value_or("");
    };
    const auto excludes = find_exclude_files(git != nullptr ? git->worktree : setting_.workspace,
                                             GitEnvironment::from(setting_.environment), read);
    record(excludes.repository, Aspect::content);
    record(excludes.user, Aspect::content);
  }

  const policy::Dependencies& wanted_;
  const Setting& setting_;
  CapturedInputs captured_;
};

}  // namespace

CapturedInputs capture_inputs(const policy::Dependencies& dependencies, const Setting& setting) {
  return InputRecorder(dependencies, setting).run();
}

}  // namespace joyride::workspace
