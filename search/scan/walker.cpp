#include "search/scan/walker.hpp"

#include <dirent.h>
#include <fcntl.h>
#include <sys/sysmacros.h>

#include <algorithm>
#include <condition_variable>
#include <gsl/util>
#include <mutex>
#include <system_error>

#include "joyride/error.hpp"
#include "policy/paths.hpp"
#include "search/parallel.hpp"
#include "workspace/folder.hpp"

namespace joyride::search {
namespace {

std::optional<EntryType> entry_type_of(unsigned char kind) {
  switch (kind) {
    case DT_REG:
      return EntryType::file;
    case DT_DIR:
      return EntryType::dir;
    case DT_LNK:
      return EntryType::symlink;
    default:
      return std::nullopt;
  }
}

struct stat stamped_fields_of(const struct statx& extended) {
  struct stat status {};
  status.st_dev = makedev(extended.stx_dev_major, extended.stx_dev_minor);
  status.st_ino = extended.stx_ino;
  status.st_mode = extended.stx_mode;
  status.st_size = static_cast<off_t>(extended.stx_size);
  status.st_mtim = {extended.stx_mtime.tv_sec, extended.stx_mtime.tv_nsec};
  status.st_ctim = {extended.stx_ctime.tv_sec, extended.stx_ctime.tv_nsec};
  return status;
}

}  // namespace

struct Walker::Folder {
  /// A subfolder is there twice, as `name` and as `name/`, because `name.txt` sorts between it and its content.
  struct Child {
    std::string name;
    Entry entry{};
    Folder* content = nullptr;
  };

  std::string path;  ///< empty, or with a slash at its end
  Traits traits;
  IgnoreRules::Pointer rules;
  bool has_own_rules = false;
  bool unreadable = false;
  std::vector<Child> children{};
  std::vector<std::unique_ptr<Folder>> subfolders{};

  void write_to(ListingBuilder& builder, RulesByFolder& found_rules) {
    if (has_own_rules) {
      found_rules.emplace(path, rules);
    }
    for (auto& child : children) {
      if (child.name.ends_with('/')) {
        child.content->write_to(builder, found_rules);
      } else {
        child.entry.traits.unreadable = child.content != nullptr && child.content->unreadable;
        builder.add(path, child.name, child.entry);
      }
    }
    children = {};
  }
};

/// The folders that wait for a thread to list them.
class Walker::Queue {
 public:
  explicit Queue(std::vector<Folder*> waiting) : waiting_(std::move(waiting)) {}

  /// Null when all are done.
  Folder* take() {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [this] { return !waiting_.empty() || taken_ == 0; });
    if (waiting_.empty()) {
      return nullptr;
    }
    auto* folder = waiting_.back();
    waiting_.pop_back();
    ++taken_;
    return folder;
  }

  void finish(const Folder& folder) {
    const std::lock_guard lock(mutex_);
    for (const auto& subfolder : folder.subfolders) {
      waiting_.push_back(subfolder.get());
    }
    --taken_;
    changed_.notify_all();
  }

 private:
  std::mutex mutex_;
  std::condition_variable changed_;
  std::vector<Folder*> waiting_;
  std::size_t taken_ = 0;
};

workspace::Descriptor open_root(const std::string& root) {
  auto folder = workspace::open_folder(root);
  if (!folder) {
    const auto cause = std::generic_category().message(errno);
    throw Error("cannot search " + root + ": " + cause);
  }
  return folder;
}

std::int64_t mtime_us_of(const struct stat& status) {
  return status.st_mtim.tv_sec * 1'000'000 + status.st_mtim.tv_nsec / 1000;
}

Walker::Walker(const ScanKey& key, const workspace::GitEnvironment& environment, Options options, std::stop_token stop)
    : key_(key),
      options_(std::move(options)),
      reading_{environment, options_.to_keep},
      stop_(std::move(stop)),
      root_(open_root(key.root)) {}

IgnoreRules::Pointer Walker::rules_above_root() const {
  return key_.gitignore ? IgnoreRules::above(key_.root, reading_) : nullptr;
}

std::optional<Traits> Walker::admit(std::string_view absolute_path, bool is_folder, Traits outer,
                                    const IgnoreRules* rules) const {
  using Verdict = policy::IgnoreFile::Verdict;
  const auto name = policy::file_name(absolute_path);
  const auto verdict = rules != nullptr ? rules->match(absolute_path, is_folder) : Verdict::none;
  // As in ripgrep, a rule such as `!.github` also brings a hidden name back.
  const Traits traits{.hidden = outer.hidden || (name.starts_with('.') && verdict != Verdict::included),
                      .in_node_modules = outer.in_node_modules || (is_folder && name == "node_modules")};
  if (name == ".git" || verdict == Verdict::ignored || (traits.hidden && !key_.hidden)) {
    return std::nullopt;
  }
  return traits;
}

bool Walker::enters(const std::string& folder, Traits traits) const {
  return (options_.enters_node_modules || !traits.in_node_modules) &&
         (!options_.sieve.enters_folder || options_.sieve.enters_folder(folder));
}

bool Walker::add_status(Entry& entry, int folder, const char* name) const {
  struct statx extended {};
  if (::statx(folder, name, AT_SYMLINK_NOFOLLOW | AT_NO_AUTOMOUNT, STATX_BASIC_STATS, &extended) != 0) {
    workspace::throw_if_exhausted(name);
    return false;
  }
  const auto status = stamped_fields_of(extended);
  const auto type = entry_type_of(IFTODT(status.st_mode));
  entry.type = type.value_or(EntryType::file);
  entry.stamp = workspace::is_old_enough_to_trust(status, started_) ? workspace::stamp_of(status) : 0;
  entry.mtime_us = mtime_us_of(status);
  entry.inode = static_cast<std::uint32_t>(status.st_ino);
  // A file that is mounted here can be written through its other path, as one with a hard link can.
  const bool is_mounted = (extended.stx_attributes & STATX_ATTR_MOUNT_ROOT) != 0;
  entry.traits.linked = type == EntryType::file && (extended.stx_nlink > 1 || is_mounted);
  return type.has_value();
}

void Walker::list(Folder& folder) const {
  pass_checkpoint(stop_);
  const auto bare_path = folder.path.substr(0, folder.path.size() - 1);
  const workspace::Descriptor opened(::openat(root_.get(), bare_path.empty() ? "." : bare_path.c_str(),
                                              O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC));
  std::vector<std::pair<std::string, unsigned char>> names;
  RuleNames present;
  folder.unreadable = !opened || !workspace::list_folder(opened, [&](std::string_view name, unsigned char kind) {
    if (kind == DT_DIR || !options_.sieve.lists_file || options_.sieve.lists_file(name)) {
      names.emplace_back(name, kind);
    }
    for (std::size_t rank = 0; name.starts_with('.') && rank < rule_names.size(); ++rank) {
      present[rank] = present[rank] || name == rule_names[rank];
    }
  });
  if (folder.unreadable) {
    workspace::throw_if_exhausted(bare_path);
  }
  auto absolute = policy::join_path(key_.root, bare_path);
  folder.has_own_rules = folder.rules && present.any();
  if (folder.has_own_rules) {
    folder.rules = IgnoreRules::inside(absolute, present, folder.rules, reading_);
  }
  absolute += absolute.ends_with('/') ? "" : "/";
  const auto folder_length = absolute.size();
  folder.children.reserve(names.size());
  for (auto& [name, kind] : names) {
    absolute.resize(folder_length);
    const auto type = entry_type_of(kind);
    const auto traits = admit(absolute.append(name), type == EntryType::dir, folder.traits, folder.rules.get());
    if (!type || !traits || name.size() > NAME_MAX) {
      continue;
    }
    Entry entry{.name_letters = letters_of(name), .type = *type, .traits = *traits};
    if (options_.to_keep && !add_status(entry, opened.get(), name.c_str()) && errno == ENOENT) {
      continue;
    }
    Folder* content = nullptr;
    if (type == EntryType::dir && enters(folder.path + name, *traits)) {
      content = new Folder{folder.path + name + '/', *traits, folder.rules};
      folder.subfolders.emplace_back(content);
      folder.children.push_back({name + '/', {}, content});
    }
    folder.children.push_back({std::move(name), entry, content});
  }
  std::ranges::sort(folder.children, {}, &Folder::Child::name);
}

void Walker::list_all_below(Folder& top) const {
  constexpr std::size_t folders_worth_threads = 8;
  std::vector<Folder*> waiting{&top};
  while (!waiting.empty() && waiting.size() < folders_worth_threads) {
    auto& folder = *waiting.front();
    waiting.erase(waiting.begin());
    list(folder);
    std::ranges::transform(folder.subfolders, std::back_inserter(waiting), [](auto& owner) { return owner.get(); });
  }
  const auto threads = waiting.size();
  Queue queue(std::move(waiting));
  run_on_threads(threads, [&] {
    while (auto* folder = queue.take()) {
      const auto finish = gsl::finally([&] { queue.finish(*folder); });
      list(*folder);
    }
  });
}

Walker::Found Walker::walk(const IgnoreRules::Pointer& rules) const {
  Folder top{"", {}, rules};
  list_all_below(top);
  Found found;
  ListingBuilder builder;
  top.write_to(builder, found.rules);
  found.listing = builder.finish();
  return found;
}

Walker::Found Walker::look_at(const std::string& path, Traits outer, const IgnoreRules::Pointer& rules) const {
  const auto name = policy::file_name(path);
  Entry entry{.name_letters = letters_of(name)};
  if (!add_status(entry, root_.get(), path.c_str())) {
    return {};
  }
  const auto traits = admit(policy::join_path(key_.root, path), entry.type == EntryType::dir, outer, rules.get());
  if (!traits) {
    return {};
  }
  Folder content{path + '/', *traits, rules};
  if (entry.type == EntryType::dir) {
    list_all_below(content);
  }
  entry.traits = {traits->hidden, traits->in_node_modules, content.unreadable, entry.traits.linked};
  Found found;
  ListingBuilder builder;
  builder.add(std::string_view(path).substr(0, path.size() - name.size()), name, entry);
  content.write_to(builder, found.rules);
  found.listing = builder.finish();
  return found;
}

}  // namespace joyride::search
