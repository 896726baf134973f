#include "search/scan/ignore_rules.hpp"

#include <sys/stat.h>

#include <algorithm>
#include <cerrno>
#include <system_error>

#include "joyride/error.hpp"
#include "policy/paths.hpp"
#include "workspace/descriptor.hpp"
#include "workspace/path_observer.hpp"

namespace joyride::search {
namespace {

constexpr std::size_t gitignore_rank = 2;
constexpr std::size_t repository_rank = 3;

bool has_another_name(const std::string& path) {
  struct stat status {};
  return ::lstat(path.c_str(), &status) == 0 && (S_ISLNK(status.st_mode) || status.st_nlink > 1);
}

}  // namespace

IgnoreRules::Pointer IgnoreRules::above(const std::string& folder, const Reading& reading) {
  auto rules = std::make_shared<IgnoreRules>();
  for (std::size_t slash = 0; folder != "/" && slash != std::string::npos; slash = folder.find('/', slash + 1)) {
    const auto parent = folder.substr(0, std::max<std::size_t>(slash, 1));
    const auto git = policy::join_path(parent, rule_names[repository_rank]);
    if (reading.keeps_facts) {
      rules->facts_.add(workspace::observe(git, policy::Aspect::kind));
    }
    rules->add_folder(parent, RuleNames().set().set(repository_rank, ::access(git.c_str(), F_OK) == 0), reading, false);
  }
  return rules;
}

IgnoreRules::Pointer IgnoreRules::inside(const std::string& folder, RuleNames present, const Pointer& outer,
                                         const Reading& reading) {
  auto rules = std::make_shared<IgnoreRules>();
  rules->sources_ = outer->sources_;
  rules->in_repository_ = outer->in_repository_;
  rules->add_folder(folder, present, reading, true);
  return rules;
}

void IgnoreRules::add_folder(const std::string& folder, RuleNames present, const Reading& reading, bool watched) {
  if (present[repository_rank]) {
    // Git's rules stop at the border of a nested repository.
    std::erase_if(sources_, [](const Source& source) { return source.rank >= gitignore_rank; });
    in_repository_ = true;
    const auto read = [&](const std::string& path) { return read_rules(path, reading.keeps_facts); };
    const auto files = workspace::find_exclude_files(folder, reading.environment, read);
    add_source(repository_rank, folder, read(files.user));
    add_source(repository_rank, folder, read(files.repository));
  }
  for (std::size_t rank = 0; rank < repository_rank; ++rank) {
    if (present[rank] && (rank != gitignore_rank || in_repository_)) {
      const auto path = policy::join_path(folder, rule_names[rank]);
      add_source(rank, folder, read_rules(path, reading.keeps_facts && (!watched || has_another_name(path))));
    }
  }
}

void IgnoreRules::add_source(std::size_t rank, const std::string& folder, const std::string& text) {
  if (!text.empty()) {
    sources_.insert(std::ranges::lower_bound(sources_, rank, {}, &Source::rank),
                    {rank, folder == "/" ? 1 : folder.size() + 1, std::make_shared<policy::IgnoreFile>(text)});
  }
}

std::string IgnoreRules::read_rules(const std::string& path, bool keep_fact) {
  if (keep_fact) {
    facts_.add(workspace::observe(path, policy::Aspect::content));
  }
  errno = 0;
  auto text = workspace::read_file(path);
  workspace::throw_if_exhausted(path);
  return std::move(text).value_or("");
}

policy::IgnoreFile::Verdict IgnoreRules::match(std::string_view absolute_path, bool is_folder) const {
  for (const auto& source : sources_) {
    const auto verdict = source.file->match(absolute_path.substr(source.folder_length), is_folder);
    if (verdict != policy::IgnoreFile::Verdict::none) {
      return verdict;
    }
  }
  return policy::IgnoreFile::Verdict::none;
}

bool IgnoreRules::still_hold() const {
  return facts_.size() == 0 || workspace::changed_paths(facts_, workspace::Scrutiny::same_now).empty();
}

}  // namespace joyride::search
