#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "workspace/change_record.hpp"
#include "workspace/git_survey.hpp"
#include "workspace/ignored_paths.hpp"
#include "workspace/linked_files.hpp"

namespace joyride::workspace {

/// Sorts the changes in a git worktree by which of git's inputs they touch.
class Repository {
 public:
  Repository(GitLocation location, policy::Tick now);

  const GitLocation& location() const { return location_; }
  const ChangeRecord& record() const { return record_; }

  void apply(const Change& change, policy::Tick now);
  policy::Inputs inputs_touched_by(const Change& change);
  /// The files with several names that these inputs include.
  std::vector<std::string> linked_inputs(const LinkedFiles& links, policy::Inputs inputs);

  /// Null if it could not be understood.
  const std::shared_ptr<const policy::GitIndex>& index() const { return index_; }
  std::uint64_t index_writes() const { return index_writes_; }
  bool has_current_index() const { return index_read_at_ == index_writes_; }
  /// Whether a run that began at the mark could have seen other entries than those before and after it.
  bool index_may_have_wavered(const policy::FeedMark& since) const;
  /// `writes` is what index_writes() said before the file was read.
  void set_index(std::shared_ptr<const policy::GitIndex> index, std::uint64_t writes, policy::Tick now);

  /// Null unless one was made for these variables and still holds.
  std::shared_ptr<const GitSurvey> find_survey(const policy::Digest& variables) const;
  bool is_outdated(const GitSurvey& survey, policy::Tick ordered) const;
  void keep_survey(const policy::Digest& variables, std::shared_ptr<const GitSurvey> survey, policy::Tick ordered);
  /// Judges later changes by this survey's ignore rules.
  void adopt(const GitSurvey& survey, policy::Tick now);

 private:
  struct DatedSurvey {
    std::shared_ptr<const GitSurvey> survey;
    policy::Tick ordered;
  };

  bool is_among_submodules(std::string_view path) const;
  bool is_submodule_index(std::string_view path) const;
  policy::Inputs touched_in_git_folder(const std::string& path) const;
  policy::Inputs touched_in_worktree(const Change& change);

  GitLocation location_;
  std::string index_path_;
  ChangeRecord record_;
  IgnoredPaths ignored_;

  std::shared_ptr<const policy::GitIndex> index_;
  std::uint64_t index_writes_;
  std::uint64_t index_read_at_ = 0;
  /// The number of each index file's last write, and of the latest write that another to the same file has followed.
  std::map<std::string, std::uint64_t> last_index_writes_;
  std::uint64_t rewritten_since_ = 0;

  std::unordered_map<policy::Digest, DatedSurvey> surveys_;

  std::vector<std::pair<std::string, policy::Inputs>> linked_inputs_;
  std::optional<std::uint64_t> linked_inputs_version_;
};

}  // namespace joyride::workspace
