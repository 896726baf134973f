#include "workspace/git_survey.hpp"

#include <unistd.h>

#include <filesystem>
#include <set>

#include "joyride/error.hpp"
#include "policy/paths.hpp"
#include "policy/words.hpp"
#include "workspace/child_process.hpp"
#include "workspace/git_index_reader.hpp"
#include "workspace/path_observer.hpp"
#include "workspace/real_path.hpp"

namespace joyride::workspace {
namespace {

using policy::Aspect;
using policy::GitSetting;
using policy::Input;
using policy::join_path;

bool exists(const std::string& path) {
  return ::access(path.c_str(), F_OK) == 0;
}

/// Surveys one repository, or one of its submodules. Throws Error for whatever makes all of its commands unprovable.
class Surveyor {
 public:
  Surveyor(const SurveyOrder& order, GitLocation location, const std::stop_token& stop, GitSurvey& survey)
      : order_(order), environment_(*order.environment), location_(std::move(location)), stop_(stop), survey_(survey) {}

  /// Returns the text of the ignore files that lie outside the worktree.
  std::string run(const std::vector<std::string>& submodules) {
    const auto settings = read_settings();
    std::ranges::move(policy::hazards_in(settings), std::back_inserter(survey_.hazards));
    check_layout();
    check_filters(settings);
    for (const auto& path : submodules) {
      visit_submodule(join_path(location_.worktree, path));
    }
    const auto user_excludes = setting_path(settings, "core.excludesfile", user_file("ignore"));
    const auto own_excludes = location_.common_folder + "/info/exclude";
    for (const auto& file : {user_excludes, own_excludes, location_.common_folder + "/info/attributes",
                             setting_path(settings, "core.attributesfile", user_file("attributes")),
                             system_file("gitattributes"), setting_path(settings, "mailmap.file", ""),
                             setting_path(settings, "diff.orderfile", ""), std::string("/etc/localtime")}) {
      record(file);
    }
    return rules_in(user_excludes) + rules_in(own_excludes);
  }

 private:
  /// True if the file is new to the survey.
  bool record(const std::string& file) {
    const bool is_new = !file.empty() && recorded_.insert(file).second;
    if (is_new) {
      survey_.facts.add(observe(file, Aspect::content));
    }
    return is_new;
  }

  static std::string rules_in(const std::string& file) {
    const auto text = read_file(file).value_or("");
    return text.substr(text.starts_with("\xEF\xBB\xBF") ? 3 : 0) + "\n";
  }

  std::string git(std::vector<std::string> arguments) const {
    const auto failure = "git " + arguments.front() + " failed";
    arguments.insert(arguments.begin(), {order_.program, "--no-optional-locks", "--no-literal-pathspecs"});
    auto output = collect_output({arguments, location_.worktree, environment_.assignments()}, stop_);
    if (output.exit_code != 0) {
      throw Error(failure);
    }
    return std::move(output.out);
  }

  std::string user_file(std::string_view name) const {
    const auto base = environment_["XDG_CONFIG_HOME"];
    const auto folder = base.empty() ? std::string(environment_["HOME"]) + "/.config" : std::string(base);
    return join_path(location_.worktree, folder + "/git/" + std::string(name));
  }

  /// A git that is installed under /usr reads /etc, and any other the etc beside its bin.
  std::string system_file(std::string_view name) const {
    const auto program = real_path(order_.program).value_or("");
    const auto prefix = policy::parent_path(policy::parent_path(program));
    return join_path(prefix == "/usr" ? "/" : prefix, "etc/" + std::string(name));
  }

  std::string expand(std::string_view path, std::string_view folder) const {
    if (path.starts_with("~/")) {
      return std::string(environment_["HOME"]).append(path.substr(1));
    }
    if (path.starts_with('~') || path.starts_with("%(") || path.starts_with(":(")) {
      throw Error("git's configuration names " + std::string(path));
    }
    return path.empty() ? "" : join_path(folder, path);
  }

  std::string setting_path(const std::vector<GitSetting>& settings, std::string_view key, std::string path) const {
    for (const auto& setting : settings) {
      if (setting.key == key) {
        path = expand(setting.value, location_.worktree);
      }
    }
    return path;
  }

  /// A file must be recorded before git reads it, so git is asked again until it names no new one.
  std::vector<GitSetting> read_settings() {
    for (const auto& file : {system_file("gitconfig"), std::string("/etc/gitconfig"), user_file("config"),
                             expand("~/.gitconfig", ""), expand(environment_["GIT_CONFIG_SYSTEM"], location_.worktree),
                             expand(environment_["GIT_CONFIG_GLOBAL"], location_.worktree),
                             location_.common_folder + "/config", location_.git_folder + "/config.worktree"}) {
      record(file);
    }
    while (true) {
      auto settings = policy::parse_git_settings(git({"config", "--list", "--show-origin", "-z"}));
      bool found_new_file = false;
      for (const auto& [file, key, value] : settings) {
        const auto origin = expand(file, location_.worktree);
        found_new_file |= record(origin);
        if (key == "include.path" || (key.starts_with("includeif.") && key.ends_with(".path"))) {
          found_new_file |= record(expand(value, policy::parent_path(origin)));
        }
        if (key.starts_with("includeif.onbranch:")) {
          found_new_file |= record(location_.git_folder + "/HEAD");
        }
      }
      if (!found_new_file) {
        return settings;
      }
    }
  }

  void check_layout() {
    const auto answer = git({"rev-parse", "--show-toplevel", "--absolute-git-dir", "--git-path", "hooks"});
    const auto lines = policy::split(answer, '\n');
    if (lines.size() != 4 || lines[0] != location_.worktree || lines[1] != location_.git_folder) {
      throw Error("git's worktree is not the folder that holds its .git");
    }
    const auto hook = join_path(location_.worktree, lines[2]) + "/post-index-change";
    const auto alternates = location_.common_folder + "/objects/info/alternates";
    record(hook);
    record(alternates);
    if (exists(hook)) {
      survey_.hazards.push_back({Input::tracked_files, {Reason::runs_other_programs, "git's post-index-change hook"}});
    }
    if (exists(alternates)) {
      survey_.hazards.push_back({Input::git_objects, {Reason::unprovable_input, "objects in another repository"}});
    }
    for (const auto& folder : std::set{location_.git_folder, location_.common_folder}) {
      for (const auto name :
           policy::split("index info logs modules objects packed-refs refs reftable worktrees", ' ')) {
        const auto path = join_path(folder, name);
        survey_.layout.add(observe(path, Aspect::kind, policy::Links::keep));
        if (std::error_code absent; std::filesystem::is_symlink(path, absent)) {
          throw Error(path + " is a link");
        }
      }
    }
  }

  /// Many machines configure git-lfs for every repository, and most repositories do not use it.
  void check_filters(const std::vector<GitSetting>& settings) {
    const auto drivers = policy::filter_drivers(settings);
    for (const auto& name : std::set(drivers.begin(), drivers.end())) {
      survey_.has_filters = true;
      if (!git({"-c", "core.fsmonitor=", "ls-files", "--", ":(attr:filter=" + name + ")"}).empty()) {
        survey_.hazards.push_back({Input::tracked_files, {Reason::runs_other_programs, "git's filter " + name}});
      }
    }
  }

  void visit_submodule(const std::string& folder) {
    survey_.facts.add(observe(folder + "/.git", Aspect::kind));
    record(folder + "/.gitmodules");
    if (!exists(folder + "/.git")) {
      return;
    }
    const auto found = locate_repository(folder, survey_.facts);
    const auto* inner = std::get_if<GitLocation>(&found);
    if (inner != nullptr) {
      // It can gain submodules of its own.
      survey_.layout.add(observe(inner->git_folder + "/index", Aspect::identity));
    }
    const auto index = inner != nullptr ? read_index(*inner) : nullptr;
    const auto is_followed = [&](const std::string& history) {
      return policy::is_within(history, location_.git_folder + "/modules") || history == folder + "/.git";
    };
    if (!index || !is_followed(inner->git_folder) || !is_followed(inner->common_folder)) {
      throw Error("the submodule " + folder + " keeps its history elsewhere");
    }
    Surveyor(order_, *inner, stop_, survey_).run(index->submodules());
  }

  const SurveyOrder& order_;
  const policy::Environment& environment_;
  GitLocation location_;
  const std::stop_token& stop_;
  GitSurvey& survey_;
  std::set<std::string> recorded_;
};

}  // namespace

GitSurvey survey_repository(const SurveyOrder& order, const std::stop_token& stop) {
  GitSurvey survey{.submodules = order.submodules};
  survey.facts.add(observe(order.program, Aspect::identity));
  try {
    survey.excludes = Surveyor(order, order.location, stop, survey).run(order.submodules);
  } catch (const Error& obstacle) {
    survey.hazards.push_back({Input::git_refs, {Reason::unprovable_input, obstacle.what()}});
    survey.failed = true;
  }
  return survey;
}

}  // namespace joyride::workspace
