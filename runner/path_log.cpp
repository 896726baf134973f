#include "runner/path_log.hpp"

#include <filesystem>

#include "policy/paths.hpp"
#include "policy/system_paths.hpp"
#include "policy/words.hpp"
#include "workspace/folder.hpp"

namespace joyride::runner {
namespace {

using policy::Aspect;
using policy::Links;
using policy::Privacy;
using workspace::PathStatus;

constexpr std::size_t most_paths = 200'000;
constexpr int most_links_followed = 40;
constexpr off_t largest_file_hashed_in_background = 4 << 20;
constexpr off_t largest_file_hashed_before_a_change = 32 << 20;

/// Removes the first name, and leaves the slash after it.
std::string_view take_name(std::string_view& path) {
  path.remove_prefix(std::min(path.size(), path.find_first_not_of('/')));
  const auto name = path.substr(0, path.find('/'));
  path.remove_prefix(name.size());
  return name;
}

void raise_use(PathNode& node, Use use) {
  if (!node.overwritten) {
    node.use = std::max(node.use, use);
  }
}

void hash_before_it_changes(PathNode& node) {
  if (node.content_before || !node.before.is_file() || node.before.data.st_size > largest_file_hashed_before_a_change) {
    return;
  }
  const auto digest = workspace::content_digest(node.path);
  if (PathStatus::of(node.path, Links::keep).stamp() == node.before.stamp()) {
    node.content_before = digest;
  }
}

}  // namespace

PathLog::PathLog(std::string workspace, policy::TempFolder temp_folder, ProcessTable& processes,
                 std::function<bool(pid_t)> is_own_process)
    : workspace_(std::move(workspace)),
      temp_folder_(std::move(temp_folder)),
      processes_(processes),
      is_own_process_(std::move(is_own_process)),
      root_{.path = "/",
            .on_local_filesystem = workspace::is_on_local_filesystem("/"),
            .before = PathStatus::of("/", Links::keep)} {}

PathNode& PathLog::child_of(PathNode& folder, std::string_view name) {
  if (const auto known = folder.children.find(name); known != folder.children.end()) {
    return *known->second;
  }
  if (++size_ > most_paths) {
    throw Unprovable{"more than " + std::to_string(most_paths) + " paths"};
  }
  auto& node = *folder.children.emplace(name, std::make_unique<PathNode>()).first->second;
  node.path = policy::join_path(folder.path, name);
  node.parent = &folder;
  // The workspace may itself lie in a tool's folder, as one that a pytest fixture makes does.
  if (!policy::is_within(workspace_, node.path)) {
    node.place = policy::place_of(folder.path, name, folder.place, temp_folder_);
    node.privacy = node.place.privacy;
  }
  node.in_workspace = policy::is_within(node.path, workspace_);
  if (folder.before.is_folder()) {
    node.before = PathStatus::of(node.path, Links::keep);
  } else {
    node.before.error = folder.before.exists() ? ENOTDIR : folder.before.error;
  }
  const bool is_mount = node.before.is_folder() && node.before.data.st_dev != folder.before.data.st_dev;
  node.on_local_filesystem = is_mount ? workspace::is_on_local_filesystem(node.path) : folder.on_local_filesystem;
  return node;
}

void PathLog::expose_unless_owner(Tracee tracee, PathNode& node) {
  if (node.privacy != Privacy::none && (!node.place.is_made_anew || node.before.exists()) &&
      !node.place.is_owned_by(processes_.of(tracee).program)) {
    node.privacy = Privacy::none;
  }
}

PathStatus PathLog::status_now(const PathNode& node) {
  return node.written ? PathStatus::of(node.path, Links::keep) : node.before;
}

PathNode* PathLog::resolve(Tracee tracee, std::string path, Links links) {
  PathNode* node = &root_;
  std::string_view rest = path;
  for (int followed = 0; followed < most_links_followed;) {
    const auto name = take_name(rest);
    if (name.empty()) {
      return node;
    }
    if (name == "." || name == "..") {
      raise_use(*node, Use::kind);
      if (!status_now(*node).is_folder()) {
        return nullptr;
      }
      node = name == ".." && node->parent != nullptr ? node->parent : node;
      continue;
    }
    std::string detour;
    if (node == &root_ && policy::is_generated("/" + std::string(name))) {
      detour = leave_generated(tracee, ("/" + std::string(name)).append(rest), links);
      if (detour.empty()) {
        return nullptr;
      }
    } else {
      auto& child = child_of(*node, name);
      if (!rest.empty() || child.before.is_link()) {
        expose_unless_owner(tracee, child);
      }
      // A missing folder is no input by itself: only the path below it has to stay missing.
      if (!rest.empty() && child.before.exists()) {
        raise_use(child, Use::kind);
      }
      detour = child.written ? status_now(child).link_target : child.before.link_target;
      if (detour.empty() || (rest.empty() && links == Links::keep)) {
        node = &child;
        continue;
      }
      raise_use(child, Use::kind);
      detour += rest;
    }
    ++followed;
    rest = path = std::move(detour);
    node = path.starts_with('/') ? &root_ : node;
  }
  return nullptr;
}

std::string PathLog::leave_generated(Tracee tracee, const std::string& path, Links links) const {
  std::string_view rest = path;
  const bool in_proc = take_name(rest) == "proc";
  const auto owner = take_name(rest);
  if (owner.empty() && rest.empty()) {
    return {};
  }
  if (in_proc && policy::is_number(owner) && owner.size() < 9) {
    tracee.thread = std::stoi(std::string(owner));
    if (!is_own_process_(tracee.thread)) {
      throw Unprovable{"another process, through " + path};
    }
  } else if (!in_proc || (owner != "self" && owner != "thread-self")) {
    if (!policy::is_no_input(std::filesystem::path(path).lexically_normal().native())) {
      throw Unprovable{path};
    }
    return {};
  }
  std::string entry(take_name(rest));
  if (entry == "fd") {
    entry.append("/").append(take_name(rest));
  } else if (entry == "net") {
    throw Unprovable{path};
  }
  const bool is_link = entry.starts_with("fd/") || policy::lists("cwd exe root", entry);
  const auto target = is_link && (links == Links::follow || !rest.empty()) ? tracee.link(entry) : "";
  if (!target.empty() && target != "/dev/null" && target == Tracee{::getpid()}.path_of(STDIN_FILENO)) {
    throw Unprovable{"its standard input"};
  }
  return target.starts_with('/') ? target + std::string(rest) : "";
}

void PathLog::note_use(Tracee tracee, PathNode& node, Use use) {
  if (use != Use::none) {
    expose_unless_owner(tracee, node);
  }
  // A pytest that a script has called may have been given `--lf`.
  if (use == Use::content && policy::lists_last_failures(node.path) && !node.place.is_made_anew &&
      !processes_.of(tracee).shows_flags_of_pytest) {
    node.privacy = Privacy::none;
  }
  node.statuses += use == Use::status && !node.overwritten ? 1 : 0;
  const bool first_look = node.use < Use::status;
  raise_use(node, use);
  if (node.overwritten || use < Use::status || !node.before.is_file() || node.privacy == Privacy::log) {
    return;
  }
  if (node.in_workspace || !node.on_local_filesystem || !node.before.trusted) {
    node.has_read[processes_.of(tracee).id] |= use == Use::content;
  }
  if (!first_look || node.written) {
    return;
  }
  if (!node.before.trusted || !node.on_local_filesystem) {
    hash_before_it_changes(node);
  } else if (node.in_workspace && node.before.data.st_size <= largest_file_hashed_in_background) {
    hasher_.add(node);
  }
}

void PathLog::note_listing(Tracee tracee, PathNode& folder) {
  raise_use(folder, Use::kind);
  expose_unless_owner(tracee, folder);
  const bool sees_all = !policy::overlooks_private_names(processes_.of(tracee).program);
  if (folder.privacy == Privacy::log || (folder.listed && (!sees_all || folder.listed_as == Aspect::listing))) {
    return;
  }
  folder.listed_as = sees_all ? Aspect::listing : Aspect::public_listing;
  auto entries = workspace::folder_entries(folder.path, folder.listed_as);
  if (entries && folder.listed) {
    // The other names count as they were first seen.
    std::erase_if(*entries,
                  [&](auto& entry) { return policy::place_of(folder.path, entry.first).privacy == Privacy::none; });
    entries->insert(entries->end(), folder.listed->begin(), folder.listed->end());
    std::ranges::sort(*entries);
  }
  folder.listed = std::move(entries);
}

void PathLog::note_writer(Tracee tracee, PathNode& node) {
  const auto& process = processes_.of(tracee);
  expose_unless_owner(tracee, node);
  for (const auto* folder = node.parent; folder != nullptr; folder = folder->parent) {
    // Build scripts lie in `build`, and are a part of the build.
    node.written_by_built_program |= folder->is_build_folder() && policy::is_within(process.program, folder->path) &&
                                     !policy::contains(policy::relative_to(process.program, folder->path), "/build/");
  }
  if (process.is_py_compile && node.privacy == Privacy::cache) {
    node.privacy = Privacy::build;
  }
}

void PathLog::note_change(PathNode& node) {
  // Another program may yet come and read a log.
  const bool may_count = node.privacy == Privacy::none || (node.privacy == Privacy::log && node.in_workspace);
  if (!node.written && node.use >= Use::status && may_count) {
    hash_before_it_changes(node);
  }
  if (node.parent != nullptr && !node.parent->written) {
    raise_use(*node.parent, Use::kind);
  }
  node.written = true;
}

void PathLog::note_overwrite(PathNode& node) {
  note_change(node);
  node.overwritten = true;
}

void PathLog::note_move(Tracee tracee, PathNode& from, PathNode& to) {
  note_use(tracee, from, Use::content);
  if (!PathStatus::of(from.path, Links::keep).exists()) {
    return;
  }
  note_overwrite(from);
  from.moved_away = true;
  if (status_now(from).is_folder()) {
    note_listing(tracee, to);
    copy_names(from, to);
  }
  note_overwrite(to);
}

void PathLog::copy_names(const PathNode& from, PathNode& to) {
  // The kernel refuses to move a folder into itself.
  if (policy::is_within(to.path, from.path)) {
    return;
  }
  for (const auto& [name, child] : from.children) {
    if (child->written) {
      auto& copy = child_of(to, name);
      copy.written = copy.overwritten = true;
      copy_names(*child, copy);
    }
  }
}

PathNode& PathLog::finish() {
  hasher_.finish();
  return root_;
}

}  // namespace joyride::runner
